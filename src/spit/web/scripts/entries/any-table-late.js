// The features of every page with a table that the table's own page leaves for its late part.
import settingsForm from "../screens/settings/form.js";
import rebinding from "../screens/settings/rebinding.js";
import notice from "../screens/table/notice.js";

export default [notice, rebinding, settingsForm];
