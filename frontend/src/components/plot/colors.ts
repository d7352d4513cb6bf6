/** The page's own colours. Those of classes come from the server. */
export const ACCENT = "#1a859a";
export const NEUTRAL = "#8a8f98";
export const HIGHLIGHT = "#e64980";
