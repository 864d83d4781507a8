(function(){const KEY="spit.language";const shown=document.documentElement.lang;const query=new URLSearchParams(location.search);let chosen=query.get("lang");try{if(chosen===shown)localStorage.setItem(
KEY,shown);chosen??=localStorage.getItem(KEY)}catch{}const links=document.querySelectorAll("link[hreflang]");const others=new Map([...links].map(link=>[link.hreflang,new URL(link.href).pathname]));const hasJustArrived=!document.
referrer.startsWith(location.origin);if(!chosen&&hasJustArrived&&shown==="en"){const liked=navigator.languages.map(tag=>tag.split("-")[0]);chosen=liked.find(code=>code===shown||others.has(code))??null}
const other=others.get(chosen??shown);if(other)location.replace(other+location.search+location.hash)})();
