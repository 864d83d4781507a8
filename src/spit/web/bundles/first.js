(function(){const root=document.documentElement;function applyLook(chosen){const device=query=>matchMedia(query).matches;const light=chosen.theme==="light"||chosen.theme==="device"&&device("(prefers-c\
olor-scheme: light)");const high=chosen.contrast==="high"||chosen.contrast!=="normal"&&device("(prefers-contrast: more)");const still=chosen.motion==="reduced"||chosen.motion!=="full"&&device("(prefer\
s-reduced-motion: reduce)");root.dataset.theme=light?"light":"dark";root.dataset.contrast=high?"high":"normal";root.dataset.motion=still?"reduced":"full";root.dataset.fourColours=String(chosen.fourColours===
true);root.dataset.leftHanded=String(chosen.leftHanded===true)}try{applyLook(JSON.parse(localStorage.getItem("spit.settings")||"{}"))}catch{applyLook({})}addEventListener("spit:settings",event=>applyLook(
event.detail));function noticeFailure(event){const script=event.target instanceof HTMLScriptElement?event.target:null;const thrown=event instanceof ErrorEvent&&event.filename.startsWith(location.origin)&&
event.filename.includes("/static/");const ours=thrown||script!==null&&script.hasAttribute("data-essential");if(!ours||root.dataset.scripts)return;root.dataset.scripts="failed";if("static"in root.dataset)
return;const body=thrown?`${event.message} at ${event.filename}:${event.lineno}:${event.colno}`:`Could not load ${script&&script.src}.`;fetch("/report/failure",{method:"POST",body}).catch(()=>{})}addEventListener(
"error",noticeFailure,true)})();
