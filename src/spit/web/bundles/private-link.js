function find(selector,within=document){const found=within.querySelector(selector);if(!found)throw new Error(`the page has no ${selector}`);return found}function findAll(selector,within=document){return[
...within.querySelectorAll(selector)]}var field=find("#secret");var languages=findAll(".languages a");function readAddress(){field.value=location.hash.slice(1);for(const link of languages)link.hash=location.hash}field.addEventListener("ch\
ange",()=>{const secret=field.value.split("#").pop()?.trim()??"";history.replaceState(null,"",`#${secret}`);for(const link of languages)link.hash=secret});addEventListener("hashchange",readAddress);addEventListener(
"pageshow",readAddress);readAddress();
