export enum Level {
  Minimal = "minimal",
  Extensive = "extensive",
}

export const oneLine = (name: string) => JSON.stringify(name.replace(/[\p{Cc}\p{Zl}\p{Zp}[\]]/gu, " ").slice(0, 128));
