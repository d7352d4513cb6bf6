import { Menu, UnstyledButton } from "@mantine/core";
import { ChevronDown } from "lucide-react";
import { memo } from "react";

import { DropMenu, Hint } from "@/components/kit";
import type { ColumnSummary, Role } from "@/lib/experiment";
import { ROLE_NAMES, ROLES } from "@/lib/roles";

import classes from "./Grid.module.css";

interface Props {
  column: ColumnSummary;
  onRole?: (column: string, role: Role) => void;
}

// Memoised because the grid renders again at every step of scrolling.
export const ColumnHeader = memo(function ColumnHeader({ column, onRole }: Props) {
  const shared = {
    className: classes.header,
    title: column.reason ? `${column.name}: ${column.reason}` : column.name,
    "data-numeric": (column.numeric && column.role !== "sample") || undefined,
  };
  const text = (
    <>
      <b>{column.name}</b>{" "}
      <small data-role={column.role}>
        {ROLES[column.role].label} {onRole && !column.generated && <ChevronDown size={10} />}
      </small>
    </>
  );
  if (!onRole || column.generated) return <div {...shared}>{text}</div>;
  return (
    <DropMenu position="bottom-start">
      <UnstyledButton {...shared}>{text}</UnstyledButton>

      {ROLE_NAMES.filter((role) => role !== column.role).map((role) => (
        <Menu.Item key={role} onClick={() => onRole(column.name, role)}>
          Use as {role}
          <Hint>{ROLES[role].help}</Hint>
        </Menu.Item>
      ))}
    </DropMenu>
  );
});
