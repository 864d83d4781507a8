var worker=self;var ROOT=worker.registration.scope;var PREFIX=`spit ${ROOT} `;var CACHE=`${PREFIX}version ${APP.version}`;var LANGUAGE={cache:`${PREFIX}language`,key:`${ROOT}language`};var PATIENCE_MS=2e3;
var GATEWAY_ERRORS=[502,504];worker.addEventListener("install",event=>event.waitUntil(install()));worker.addEventListener("activate",event=>event.waitUntil(activate()));worker.addEventListener("fetch",
event=>{const{request}=event;if(request.method!=="GET"||!request.url.startsWith(ROOT))return;if(request.mode==="navigate")event.respondWith(pageFor(request));else if(request.url.startsWith(`${ROOT}sta\
tic/`))event.respondWith(fileFor(request))});async function install(){const pages=[...Object.values(APP.pages),APP.offline??{}].flatMap(Object.values);const fetched=await Promise.all([...APP.files.map(
file=>download(file,false)),...[...new Set(pages)].map(page=>download(page,true))]);const cache=await caches.open(CACHE);await Promise.all(fetched.map(({url,response})=>cache.put(url,response)));if(APP.
offline&&!await readLanguage()){await learnLanguage(await fetch(`${ROOT}about`,{method:"HEAD"}))}await worker.skipWaiting()}async function download(path,isPage){const url=new URL(path,ROOT).href;const response=await fetch(
url,{cache:isPage?"no-cache":"default",redirect:"error"});const text=await response.clone().text();if(!response.ok||isPage&&!text.includes(APP.mark)){throw new Error(`${url} is missing, or of another \
version`)}return{url,response}}async function activate(){const names=await caches.keys();const older=names.filter(name=>name.startsWith(`${PREFIX}version`)&&name!==CACHE);await Promise.all(older.slice(
0,-1).map(name=>caches.delete(name)));await worker.clients.claim()}async function fileFor(request){return await caches.match(request,{ignoreVary:true})??fetch(request)}async function pageFor(request){
const url=new URL(request.url);const path=url.pathname.slice(new URL(ROOT).pathname.length).replace(/index\.html$/,"");const copies=Object.hasOwn(APP.pages,path)?APP.pages[path]:null;if(!APP.offline)return(copies&&
await keptPage(copies))??fetch(request);const asked=url.searchParams.get("lang");const isChoosing=asked!==null&&Object.hasOwn(APP.offline,asked);if(isChoosing)await writeLanguage({code:asked,isUntold:true});
const language=await readLanguage();const kept=copies&&await keptPage(copies,language?.code);if(kept&&path===""&&!isChoosing)return kept;const live=livePage(request,language);const overdue=new Promise(
resolve=>kept&&setTimeout(resolve,PATIENCE_MS,null));const page=await Promise.race([live,overdue]);return page??kept??await keptPage(APP.offline,language?.code)??Response.error()}function keptPage(copies,language=""){
const url=new URL(copies[language]??Object.values(copies)[0],ROOT);return caches.match(url,{cacheName:CACHE,ignoreVary:true})}async function livePage(request,language){const url=new URL(request.url);const mustTell=language?.
isUntold&&!url.searchParams.has("lang");if(mustTell)url.searchParams.set("lang",language.code);try{const response=await(mustTell?fetch(url,{redirect:"manual"}):fetch(request));await learnLanguage(response);
return GATEWAY_ERRORS.includes(response.status)?null:response}catch{return null}}async function readLanguage(){return(await caches.match(LANGUAGE.key,{cacheName:LANGUAGE.cache}))?.json()??null}async function writeLanguage(language){
try{await(await caches.open(LANGUAGE.cache)).put(LANGUAGE.key,new Response(JSON.stringify(language)))}catch{}}async function learnLanguage(page){const code=page.headers.get("Content-Language");if(code)
await writeLanguage({code,isUntold:false})}
