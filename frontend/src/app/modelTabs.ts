import type { Tab } from "@/components/NavTabs";
import { CardTab } from "@/features/models/CardTab";
import { SharingTab } from "@/features/models/SharingTab";
import { TransferTab } from "@/features/models/TransferTab";
import { VersionsTab } from "@/features/models/VersionsTab";
import { LimitsTab } from "@/features/routine/LimitsTab";
import { LogTab } from "@/features/routine/LogTab";
import type { Model } from "@/lib/models";

export const MODEL_TABS: Tab<Model>[] = [
  { path: "", label: "Card", Component: CardTab },
  { path: "log", label: "Log", Component: LogTab },
  {
    path: "limits",
    label: "Limits",
    Component: LimitsTab,
    applies: (model) => model.can_edit && model.card.task !== "exploration",
  },
  {
    path: "transfer",
    label: "Transfer",
    Component: TransferTab,
    applies: (model) => model.can_edit && model.card.curves.length === 0,
  },
  { path: "versions", label: "Versions", Component: VersionsTab },
  {
    path: "sharing",
    label: "Sharing",
    Component: SharingTab,
    applies: (model) => model.can_edit && model.owner,
  },
];
