export const ENGINE_NAMES = ['gitleaks', 'trufflehog', 'betterleaks'] as const;

export type EngineName = (typeof ENGINE_NAMES)[number];

export interface EngineChoice {
  name: EngineName;
  /** Its program. By default the one of that name on PATH. */
  path?: string;
  /** Its deadline. By default one that grows with the text. */
  seconds?: number;
}

/** Each engine that any of the lists asks for, once, in a fixed order. A later path or deadline wins. */
export function chooseEngines(...lists: (readonly (EngineName | EngineChoice)[] | null | undefined)[]): EngineChoice[] {
  const chosen = new Map<EngineName, EngineChoice>();
  for (const item of lists.flatMap((list) => list ?? [])) {
    const choice = typeof item === 'string' ? { name: item } : item;
    chosen.set(choice.name, { ...chosen.get(choice.name), ...choice });
  }
  return [...chosen.values()].sort((a, b) => ENGINE_NAMES.indexOf(a.name) - ENGINE_NAMES.indexOf(b.name));
}
