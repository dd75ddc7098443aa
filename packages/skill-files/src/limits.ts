/** Each is many times what the largest public skill needs. */
export const limits = {
  files: 10_000,
  megabytes: 200,
  folderDepth: 64,
  entryMegabytes: 5,
  yamlKilobytes: 32,
  yamlDepth: 32,
  yamlAliases: 100,
} as const;
