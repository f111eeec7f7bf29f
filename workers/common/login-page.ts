/** A link or a button that may lead to a login. */
export interface Way {
  text: string;
  /** Absent for a button. */
  url: string | undefined;
}

/** What a page's structure says about signing in. */
export interface LoginPage {
  /** "name" is a lone text field, and "code" a short one. */
  asksFor: "password" | "name" | "code" | undefined;
  hasNameField: boolean;
  /** Its fields tell a password manager that they are for signing in. */
  isDeclared: boolean;
  /** Its password field tells one that it is for a new account. */
  isForNewAccount: boolean;
  /** The lone field takes an email address. */
  takesEmail: boolean;
  /** How many more fields must be filled in. */
  otherRequired: number;
  /** The text of the button that sends the form. */
  action: string;
  /** Enter would press another of its buttons. */
  isEnterAnother: boolean;
  /** It has little else than its form or its message. */
  isBare: boolean;
  /** It asks for nothing, and has one button that sends a form. */
  canConfirm: boolean;
  texts: string[];
  /** Those of them that the page raises as alerts. */
  alerts: string[];
  ways: Way[];
}
