import { type Child, type PropsWithChildren, useContext } from "hono/jsx";
import { Notice } from "./content.tsx";
import { Icon, type IconName } from "./icons.tsx";
import { FormContext, messageOf, PageContext, useElementId } from "./rendering.ts";

interface Look {
  kind?: "primary" | "plain" | "quiet" | "danger";
  icon?: IconName;
  compact?: boolean;
}

const classOf = ({ kind = "plain", compact }: Look) => `button ${kind}${compact ? " compact" : ""}`;

/** Submits its form, or with `href` is a link. `newTab` is for other sites. */
export function Button(
  props: PropsWithChildren<Look & { href?: string; newTab?: boolean; name?: string; value?: string }>,
) {
  const content = [props.icon && <Icon name={props.icon} />, props.children];
  if (props.href === undefined)
    return (
      <button type="submit" class={classOf(props)} name={props.name} value={props.value}>
        {content}
      </button>
    );
  return (
    <a class={classOf(props)} href={props.href} target={props.newTab ? "_blank" : undefined}>
      {content}
      {props.newTab && <Icon name="external" />}
    </a>
  );
}

interface FormProps extends Look {
  /** A path or a whole URL. Give each form of a page its own: that is how a refusal finds its way back. */
  action: string;
  method?: "post" | "get";
  /** The main button's label. */
  submit?: string;
  /** Further buttons, after it. */
  actions?: Child;
  hidden?: Record<string, string | undefined>;
  /** Lays the fields out in a row, as for filters. */
  inline?: boolean;
}

/** Rendered after the fields, so it knows whether one of them has shown the message. */
function Unplaced() {
  const refusal = useContext(FormContext);
  if (!refusal || refusal.shown) return null;
  refusal.shown = true;
  return <Notice tone="bad">{messageOf(refusal)}</Notice>;
}

/** With no children it is just a button that posts. */
export function Form(props: PropsWithChildren<FormProps>) {
  const { action, method = "post", submit, actions, hidden = {}, inline, kind = "primary", icon, compact } = props;
  const { refusal } = useContext(PageContext);
  const own = refusal?.path === new URL(action, "http://belay").pathname ? refusal : undefined;
  return (
    <form class={inline ? "inline" : "stack"} method={method} action={action} data-refused={own && ""}>
      <FormContext.Provider value={own}>
        {Object.entries(hidden).map(([name, value]) => value && <input type="hidden" name={name} value={value} />)}
        {props.children}
        <Unplaced />
        {(submit || actions) && (
          <div class="row">
            {submit && (
              <Button kind={kind} icon={icon} compact={compact}>
                {submit}
              </Button>
            )}
            {actions}
          </div>
        )}
      </FormContext.Provider>
    </form>
  );
}

interface DialogProps extends Look, Pick<FormProps, "action" | "hidden"> {
  /** The label of the button that opens it. */
  button: string;
  /** A question that names what is at stake: "Revoke Cursor?" */
  title: string;
  /** The label of the button that confirms, if not the same. */
  submit?: string;
}

/** A button that asks before it posts. Its children explain, and may hold fields. It reopens if it is refused. */
export function Dialog(props: PropsWithChildren<DialogProps>) {
  const id = useElementId();
  const cancel = (
    <button type="button" class="button" data-closes>
      Cancel
    </button>
  );
  return (
    <div>
      <button type="button" class={classOf(props)} data-opens={id} aria-haspopup="dialog">
        {props.icon && <Icon name={props.icon} />}
        {props.button}
      </button>
      <dialog id={id} aria-labelledby={`${id}-title`}>
        <h2 id={`${id}-title`}>{props.title}</h2>
        <Form
          action={props.action}
          hidden={props.hidden}
          submit={props.submit ?? props.button}
          kind={props.kind === "danger" ? "danger" : "primary"}
          actions={cancel}
        >
          {props.children}
        </Form>
      </dialog>
    </div>
  );
}
