// How a screen is laid out: in full on the site, or as an embed's author chose.

export interface Layout {
  /** Leaves out links to other parts of the site. */
  embedded: boolean;
  compact?: boolean;
  readOnly?: boolean;
  show?: { editor: boolean; picture: boolean; details: boolean };
}
