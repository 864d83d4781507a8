// How the page's language writes numbers and dates, as its language.toml says.

const { lang, dataset } = document.documentElement;

/** The locale for `Intl`. Like the server, it uses the digits 0 to 9 and the common calendar. */
export const locale = `${dataset.locale ?? lang}-u-ca-gregory-nu-latn`;
export const clock = dataset.clock;
export const zeroIsPlural = "zeroIsPlural" in dataset;
