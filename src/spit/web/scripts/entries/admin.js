// The host's page, and the door that stands in its place until the link has been shown.
import { enterPage } from "../navigation/any-page.js";
import { listenAtDoor, listenForSignOut } from "../screens/admin/door.js";
import { listenForGivingBack } from "../screens/admin/give-back.js";
import { listenForOrders } from "../screens/admin/orders.js";
import { keepPartsFresh } from "../screens/admin/parts.js";
import { listenForRenames } from "../screens/admin/rename.js";
import { listenToSiteForm } from "../screens/admin/site-form.js";

if (document.querySelector("#door")) listenAtDoor();
else {
  listenForSignOut();
  enterPage(); // not at the door, whose field holds the secret
  keepPartsFresh();
  listenForOrders();
  listenForRenames();
  listenForGivingBack();
  listenToSiteForm();
}
