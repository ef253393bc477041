/** A carabiner with its gate open. */
export const LOGO = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32" aria-hidden="true">
<rect width="32" height="32" rx="9" fill="#c2410c"/>
<path d="M21.5 13v-1a5.5 5.5 0 0 0-11 0v9a4.5 4.5 0 0 0 9 .6L17 14.5" transform="rotate(28 16 16)"
fill="none" stroke="#fff" stroke-width="2.3" stroke-linecap="round" stroke-linejoin="round"/></svg>`;
