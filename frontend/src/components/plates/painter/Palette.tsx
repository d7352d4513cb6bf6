import { Button, Group, Menu, Stack, Text, TextInput } from "@mantine/core";
import { Eraser, Grid2x2, ListOrdered } from "lucide-react";
import type { Ref } from "react";

import { DropMenu, Form, Hint, PlainButton, SmallButton, Swatch } from "@/components/kit";

import { MEANINGS, titleOf } from "../maps";
import type { Reach } from "./strokes";

interface Props {
  variable: string;
  /** The selected wells, in words. */
  where: string;
  colors: Map<string, string>;
  typed: string;
  onType: (text: string) => void;
  inputRef: Ref<HTMLInputElement>;
  onFill: (text: string) => void;
  /** The typed text was entered. */
  onEnter: () => void;
  onSeries: () => void;
  onRepeat: (reach: Reach) => void;
}

const REACHES: [Reach, string][] = [
  ["plate", "Over the whole plate"],
  ["right", "To the right"],
  ["down", "Downwards"],
];
const MOST_VALUES = 200;

/** What can be put into the selected wells. */
export function Palette(props: Props) {
  const { variable, where, colors, typed, onType, inputRef, onFill, onEnter } = props;
  const isRole = variable === "role";

  return (
    <Stack gap="xs" flex="1 1 270px" miw={0}>
      <div>
        <Text fw={600} role="status">
          {titleOf(variable)} of {where}
        </Text>
        <Hint>{MEANINGS.get(variable)?.help ?? "A label becomes a column of the table."}</Hint>
      </div>
      {!isRole && (
        <Form onSubmit={onEnter}>
          <Group gap={6} wrap="nowrap">
            <TextInput
              ref={inputRef}
              size="xs"
              flex={1}
              aria-label="Value"
              placeholder="Type a name, then Enter"
              maxLength={200}
              value={typed}
              onChange={({ target }) => onType(target.value)}
            />
            <Button type="submit" size="xs" variant="light" disabled={!typed.trim()}>
              Fill
            </Button>
          </Group>
        </Form>
      )}
      <Group gap={6}>
        {!isRole && (
          <SmallButton px={8} icon={ListOrdered} onClick={props.onSeries}>
            Series
          </SmallButton>
        )}
        <DropMenu returnFocus={false}>
          <SmallButton px={8} icon={Grid2x2}>
            Repeat
          </SmallButton>

          <Menu.Label>Repeat the selected block</Menu.Label>
          {REACHES.map(([reach, label]) => (
            <Menu.Item key={reach} onClick={() => props.onRepeat(reach)}>
              {label}
            </Menu.Item>
          ))}
        </DropMenu>
        <SmallButton px={8} icon={Eraser} onClick={() => onFill("")}>
          Clear
        </SmallButton>
      </Group>
      {colors.size > 0 && (
        <>
          <Hint>Click to fill the selected wells{isRole && ", or press S, B, E"}:</Hint>
          <Group role="group" aria-label="Values" gap={4} mah={330} style={{ overflowY: "auto" }}>
            {[...colors].slice(0, MOST_VALUES).map(([value, color]) => (
              <PlainButton
                key={value}
                size={isRole ? "xs" : "compact-xs"}
                fw={400}
                onClick={() => onFill(value)}
              >
                <Swatch color={color} />
                {value}
              </PlainButton>
            ))}
          </Group>
        </>
      )}
    </Stack>
  );
}
