import type { NamedOpening } from "../protocol";
import { t } from "./language";

const names: Record<string, string> = {
  D1: t("a Renju opening|Kansei"),
  D2: t("a Renju opening|Keigetsu"),
  D3: t("a Renju opening|Sosei"),
  D4: t("a Renju opening|Kagetsu"),
  D5: t("a Renju opening|Zangetsu"),
  D6: t("a Renju opening|Ugetsu"),
  D7: t("a Renju opening|Kinsei"),
  D8: t("a Renju opening|Shogetsu"),
  D9: t("a Renju opening|Kyugetsu"),
  D10: t("a Renju opening|Shingetsu"),
  D11: t("a Renju opening|Zuisei"),
  D12: t("a Renju opening|Sangetsu"),
  D13: t("a Renju opening|Yusei"),
  I1: t("a Renju opening|Chosei"),
  I2: t("a Renju opening|Kyogetsu"),
  I3: t("a Renju opening|Kosei"),
  I4: t("a Renju opening|Suigetsu"),
  I5: t("a Renju opening|Ryusei"),
  I6: t("a Renju opening|Ungetsu"),
  I7: t("a Renju opening|Hogetsu"),
  I8: t("a Renju opening|Rangetsu"),
  I9: t("a Renju opening|Gingetsu"),
  I10: t("a Renju opening|Myojo"),
  I11: t("a Renju opening|Shagetsu"),
  I12: t("a Renju opening|Meigetsu"),
  I13: t("a Renju opening|Suisei"),
};

export function openingName({ code }: NamedOpening): string {
  return `${code} ${names[code] ?? ""}`;
}
