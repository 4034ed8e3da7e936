// The address box's state: a pasted list, and a picture for each way to read it.

import { computed, signal } from "@preact/signals";
import type { Engine } from "../engine/engine";
import { type Addresses, DEFAULT_GPU, type Link, stateOf } from "../links/link";
import { resource } from "../state/resource";
import { clampIndex } from "../state/selection";
import { Store } from "../state/store";

export class AddressVisit {
  readonly kind = "addresses";
  readonly title = "Address list";
  /** It holds the GPU and the stage. There is no program. */
  readonly store: Store;
  readonly addresses;
  readonly edited = computed(() => false);

  readonly drawn = resource((signal) => {
    const { text, width, space, op, warp } = this.addresses.value;
    const { gpu, cache, banks } = this.store.state.value;
    if (text.trim() === "") return undefined;
    return this.store.engine.foreground.call(
      async (api) => {
        const list = await api.readAddresses(text, width);
        const readings = list.readings.map(async ({ name, explanation, warps }) => {
          const addresses = warps[clampIndex(warp, warps.length)] ?? [];
          const picture = await api.drawRequest({
            gpu,
            cache,
            banks,
            space,
            op,
            width: list.width,
            addresses,
          });
          return { name, explanation, picture };
        });
        return { list, readings: await Promise.all(readings) };
      },
      { signal },
    );
  });

  readonly link = computed<Link>(() => {
    const { gpu, cache, banks } = this.store.state.value;
    return { addresses: this.addresses.value, gpu: gpu === DEFAULT_GPU ? undefined : gpu, cache, banks };
  });

  constructor(engine: Engine, addresses: Addresses, link: Link) {
    this.addresses = signal(addresses);
    this.store = new Store(engine, { ...stateOf(link, { source: "", gpu: DEFAULT_GPU }), source: "" });
  }

  change(change: Partial<Addresses>): void {
    this.addresses.value = { ...this.addresses.peek(), ...change };
  }

  dispose(): void {
    this.store.dispose();
  }
}
