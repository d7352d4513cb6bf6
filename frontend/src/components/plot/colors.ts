/** The page's own colours. Those of classes come from the server. */
export const ACCENT = "#1a859a";
export const NEUTRAL = "#8a8f98";
/** For whatever went wrong or lies past a limit. */
export const ALERT = "#d55e00";
export const HIGHLIGHT = "#e64980";
