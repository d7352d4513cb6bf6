import { Button, Group, Modal, Stack } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { type ComponentProps, type ReactNode, useState } from "react";

import { useShownAction } from "@/lib/useAction";

import { TextField } from "./inputs";
import { Form, PlainButton, Prose } from "./kit";
import { ErrorMessage } from "./States";

interface FormProps {
  title: string;
  /** The label of the button that acts. */
  action: string;
  /** The dialog closes when this succeeds, and shows the error when it fails. */
  onSubmit: () => Promise<unknown>;
  onClose: () => void;
  disabled?: boolean;
  destructive?: boolean;
  size?: string;
  children?: ReactNode;
}

/** A modal form, open while it is rendered. */
export function FormDialog(props: FormProps) {
  const { title, action, onSubmit, onClose, disabled, destructive, size, children } = props;
  const submit = useShownAction({ mutationFn: onSubmit, onSuccess: onClose });
  return (
    <Modal opened title={<b>{title}</b>} size={size} onClose={onClose}>
      <Form onSubmit={() => submit.mutate()}>
        <Stack>
          {children}
          {submit.error && <ErrorMessage error={submit.error} />}
          <Group justify="end" gap="xs">
            <PlainButton onClick={onClose}>Cancel</PlainButton>
            <Button
              type="submit"
              color={destructive ? "red" : undefined}
              loading={submit.isPending}
              disabled={disabled}
            >
              {action}
            </Button>
          </Group>
        </Stack>
      </Form>
    </Modal>
  );
}

interface NameProps extends Omit<FormProps, "onSubmit"> {
  initial?: string;
  /** Names that would be replaced. */
  taken?: string[];
  description?: string;
  whenTaken?: string;
  maxLength?: number;
  onSubmit: (name: string) => Promise<unknown>;
}

export function NameDialog({ initial = "", taken, whenTaken, maxLength, ...form }: NameProps) {
  const [typed, setTyped] = useState(initial);
  const name = typed.trim();
  const isTaken = taken?.includes(name);
  return (
    <FormDialog
      {...form}
      action={isTaken ? "Replace" : form.action}
      disabled={!name || form.disabled}
      onSubmit={() => form.onSubmit(name)}
    >
      <TextField
        label="Name"
        description={(isTaken && whenTaken) || form.description}
        data-autofocus
        maxLength={maxLength}
        value={typed}
        onChange={setTyped}
      />
      {form.children}
    </FormDialog>
  );
}

interface DeleteProps {
  action?: string;
  onDelete: () => Promise<unknown>;
  children: ReactNode;
}

export function DeleteDialog(props: DeleteProps & { title: string; onClose: () => void }) {
  const { title, action = "Delete", onDelete, onClose, children } = props;
  return (
    <FormDialog title={title} action={action} destructive onSubmit={onDelete} onClose={onClose}>
      <Prose>{children}</Prose>
    </FormDialog>
  );
}

type Opening = ComponentProps<typeof PlainButton> & { opens: (close: () => void) => ReactNode };

export function DialogButton({ opens, ...button }: Opening) {
  const [isOpen, { open, close }] = useDisclosure();
  return (
    <>
      <PlainButton {...button} onClick={open} />
      {isOpen && opens(close)}
    </>
  );
}

/** For a line of a table. It asks first. */
export function DeleteButton(props: DeleteProps & { kind: string; name: string }) {
  const { action, kind, name } = props;
  const ask = (close: () => void) => (
    <DeleteDialog title={`${action} the ${kind}`} onClose={close} {...props} />
  );
  return (
    <DialogButton size="compact-xs" aria-label={`${action} ${name}`} opens={ask}>
      {action}
    </DialogButton>
  );
}
