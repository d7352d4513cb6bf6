import type { Tab } from "@/components/NavTabs";
import { CardTab } from "@/features/models/CardTab";
import { SharingTab } from "@/features/models/SharingTab";
import { TransferTab } from "@/features/models/TransferTab";
import { VersionsTab } from "@/features/models/VersionsTab";
import { LimitsTab } from "@/features/routine/LimitsTab";
import { LogTab } from "@/features/routine/LogTab";
import type { Model } from "@/lib/models";

export const MODEL_TABS: Tab<Model>[] = [
  ["", "Card", CardTab],
  ["log", "Log", LogTab],
  ["limits", "Limits", LimitsTab, (model) => model.can_edit && model.card.task !== "exploration"],
  ["transfer", "Transfer", TransferTab, (model) => model.can_edit && !model.card.curves.length],
  ["versions", "Versions", VersionsTab],
  ["sharing", "Sharing", SharingTab, (model) => model.can_edit && model.owner],
];
