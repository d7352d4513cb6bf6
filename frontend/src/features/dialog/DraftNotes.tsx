import { Alert, Anchor } from "@mantine/core";

import { useForm } from "./form";

const ACTION = { component: "button", type: "button", underline: "always" } as const;

/** Nothing that the user chose goes without a word. */
export function DraftNotes() {
  const { owner, change } = useForm();
  const { lapsed, request } = owner.choices;
  const exclusions = [...(request.exclusions ?? []), ...(lapsed?.exclusions ?? [])];
  return (
    <>
      {owner.resume && (
        <Alert role="note" color="gray" p="xs" mb="sm">
          You left other changes here unfinished.{" "}
          <Anchor {...ACTION} onClick={owner.resume}>
            Bring them back
          </Anchor>
        </Alert>
      )}
      {lapsed && (
        <Alert role="note" color="yellow" p="xs" mb="sm" style={{ overflowWrap: "anywhere" }}>
          {lapsed.message}{" "}
          {lapsed.exclusions && (
            <Anchor {...ACTION} onClick={() => change({ exclusions })}>
              Exclude them again
            </Anchor>
          )}
        </Alert>
      )}
    </>
  );
}
