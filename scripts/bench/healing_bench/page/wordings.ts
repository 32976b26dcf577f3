// What a redesign might call things, and what it might put in their place. All of it is model-written.

/** The same thing in other words, from light to wholly different. */
export const REWORDED: Record<string, string[]> = {
  save: ["Save changes", "Save now", "Save record"],
  "save and add another": ["Save & add another", "Save, then add another one"],
  "save and continue editing": ["Save & continue editing", "Save and keep editing"],
  delete: ["Remove", "Delete this", "Delete record"],
  go: ["Go!", "Apply"],
  run: ["Run action", "Apply"],
  search: ["Find", "Search now"],
  history: ["View history", "Change history"],
  home: ["Home page", "Dashboard"],
  "log in": ["Sign in", "Login"],
  "log out": ["Sign out", "Logout"],
  "view site": ["View the site", "Open site"],
  "change password": ["Change your password", "Update password"],
  "change my password": ["Change password", "Set my password"],
  add: ["Add new", "+ Add"],
  change: ["Edit", "Change…"],
  today: ["Use today", "Today's date"],
  now: ["Right now", "Use now"],
  "yes, i'm sure": ["Yes, I am sure", "Yes, delete"],
  "no, take me back": ["No, go back", "Take me back"],
  all: ["Show all", "All items"],
  active: ["Active items", "To do"],
  completed: ["Completed items", "Done"],
  "clear completed": ["Clear completed items", "Remove completed", "Clear the completed"],
  username: ["User name", "Your username", "Login name"],
  name: ["Full name", "Name (required)"],
  email: ["E-mail", "Email address"],
  "email address": ["E-mail", "Your email"],
  phone: ["Phone number", "Telephone"],
  "first name": ["Given name", "First name(s)"],
  "last name": ["Surname", "Family name"],
  born: ["Born on", "Date of birth"],
  price: ["Price (£)", "Unit price"],
  stock: ["In stock", "Stock level"],
  notes: ["Note", "Order notes"],
  website: ["Web site", "Website URL"],
  "what needs to be done?": ["What needs doing?", "What needs to be done today?", "Add a todo"],
};

/** For a label that is not listed above. `%` is the label. */
export const REWORDED_FIELD = ["Your %", "% *", "% (optional)", "Enter the %"];
export const REWORDED_ORDER = ["% now", "% →", "%…"];

/** Something else, which takes over the id and the place of what is gone. */
export const OTHER_FIELD = ["Previous %", "Supplier's %", "Confirm %", "Internal reference", "VAT number", "% 2"];
export const OTHER_ORDER = ["Publish", "Duplicate", "Export", "Discard", "% for everyone", "Undo %", "% and notify"];
export const OTHER_ROW = ["% II", "Old %", "% (copy)"];
