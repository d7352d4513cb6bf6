import { Alert } from "@mantine/core";

import { TextButton } from "@/components/kit";

import { useForm } from "./form";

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
          <TextButton underline="always" onClick={owner.resume}>
            Bring them back
          </TextButton>
        </Alert>
      )}
      {lapsed && (
        <Alert role="note" color="yellow" p="xs" mb="sm" style={{ overflowWrap: "anywhere" }}>
          {lapsed.message}{" "}
          {lapsed.exclusions && (
            <TextButton underline="always" onClick={() => change({ exclusions })}>
              Exclude them again
            </TextButton>
          )}
        </Alert>
      )}
    </>
  );
}
