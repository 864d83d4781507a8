// The page's title while the player is called. Two bundles may have a copy of this, so the usual
// title is kept in the document.

const { dataset } = document.documentElement;
let isCalling = "";

/** @param {string} text what takes the title's place, or "" to put the title back */
export function callInTitle(text) {
  if (text) {
    dataset.usualTitle ||= document.title;
    document.title = text;
  } else if (isCalling && dataset.usualTitle) {
    [document.title, dataset.usualTitle] = [dataset.usualTitle, ""];
  }
  isCalling = text;
}

/** @param {string} text */
export function setUsualTitle(text) {
  if (dataset.usualTitle) dataset.usualTitle = text;
  else document.title = text;
}
