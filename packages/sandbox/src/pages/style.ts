export const STYLE = `
* { box-sizing: border-box }
body { margin: 0; height: 100vh; display: flex; flex-direction: column; background: #fff; color: #1d1d1f;
  font: 15px/1.45 system-ui, sans-serif }
a { color: #0b5cad }
h1 { font-size: 18px; margin: 0 }
.notice { background: #fff3c4; padding: 6px 16px; font-size: 13px; text-align: center }
.card { width: min(520px, 92vw); margin: 48px auto; padding: 28px; border: 1px solid #ddd; border-radius: 10px }
.card label { display: block; margin: 14px 0 }
.card select { display: block; width: 100%; margin-top: 4px }
dd { margin: 0 0 10px; overflow-wrap: anywhere }
select, textarea, button, .button { font: inherit; padding: 6px 12px; border: 1px solid #b9b9be; border-radius: 6px;
  background: #fff; color: #1d1d1f; text-decoration: none }
button, .button { cursor: pointer; font-weight: 600; font-size: 14px }
.primary { background: #0a6e4f; border-color: #0a6e4f; color: #fff }
.danger { background: #c0264b; border-color: #c0264b; color: #fff }
[role=alert] { color: #b01e42 }
code, pre { font: 13px/1.5 ui-monospace, monospace; background: #f5f5f6; border-radius: 4px; padding: 1px 4px }
pre { margin: 4px 0; padding: 8px; border: 1px solid #e2e2e5; white-space: pre-wrap }
.chat { flex: 1; min-height: 0; display: flex }
nav { width: 230px; flex: none; padding: 16px 10px; background: #26292f; color: #e8e8ea; overflow: auto }
nav h1, nav h2, nav label { display: block; padding: 0 8px }
nav h2, nav label { margin: 16px 0 4px; font-size: 12px; font-weight: 400; color: #b4b7bd }
nav select { width: 100%; margin-top: 4px; font-size: 14px }
nav a { display: flex; justify-content: space-between; padding: 3px 8px; border-radius: 6px; color: inherit;
  text-decoration: none }
nav a[aria-current] { background: #1164a3 }
nav small { color: #d5d7db }
.pane { flex: 3; min-width: 0; display: flex; flex-direction: column }
aside.pane { flex: 2; border-left: 1px solid #ddd }
.pane > header { display: flex; gap: 12px; align-items: baseline; padding: 12px 20px; border-bottom: 1px solid #ddd }
.pane h2 { margin: 0; font-size: 17px }
.scroll { flex: 1; overflow: auto; display: flex; flex-direction: column-reverse }
.compose { display: flex; gap: 8px; padding: 12px 20px }
.compose textarea { flex: 1; resize: none }
article { display: flex; gap: 10px; padding: 7px 20px }
article:hover { background: #fafafb }
article > div { min-width: 0; flex: 1 }
article img { max-width: min(360px, 100%); display: block; border-radius: 6px; margin-top: 4px }
article ul, article ol { margin: 2px 0 }
article h3 { margin: 4px 0; font-size: 16px }
.avatar { width: 36px; height: 36px; flex: none; display: grid; place-items: center; border-radius: 8px; color: #fff;
  font-weight: 700 }
.text { white-space: pre-wrap; overflow-wrap: anywhere }
.quiet { color: #5f6168; font-size: 13px }
.tag { padding: 0 7px; border-radius: 9px; background: #ececef; font-size: 12px; margin-right: 4px }
.mention { background: #e3f1fa; color: #0b5cad; border-radius: 3px }
.fields { display: grid; grid-template-columns: 1fr 1fr; gap: 6px 20px; max-width: 560px; margin: 4px 0 }
.actions { display: flex; flex-wrap: wrap; gap: 8px; margin: 8px 0 }
.backdrop { position: fixed; inset: 0; display: grid; place-items: center; overflow: auto; background: #0008 }
.backdrop form { width: min(520px, 92vw); padding: 4px 24px 12px; display: grid; gap: 12px; border-radius: 10px;
  background: #fff }
.backdrop label, .backdrop textarea { display: block; width: 100% }
.backdrop fieldset { margin: 0; padding: 0; border: 0 }
.backdrop legend { padding: 0; font-weight: 700 }
blockquote { margin: 4px 0; padding-left: 12px; border-left: 4px solid #d4d4d8 }
article:not(:hover, :focus-within) .reply { opacity: 0 }
@media (max-width: 800px) {
  .chat { flex-direction: column }
  nav { width: auto; max-height: 30vh }
  .pane { min-height: 0 }
}
`;
