// What the operator says about this server.
import { create } from "@bufbuild/protobuf";

import { type Site, SiteSchema } from "../protocol";
import { listen } from "./connection";

export let site: Site = create(SiteSchema);

export function siteName(): string {
  return site.name || "inarow";
}

listen({
  welcome: (welcome) => (site = welcome.site ?? create(SiteSchema)),
  site: (changed) => (site = changed),
});
