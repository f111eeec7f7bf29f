import { createFiles, STARTER_CONFIG, starterFiles } from "../project/init.js";

export async function initCommand(): Promise<number> {
  const files = await starterFiles();
  await createFiles(process.cwd(), files);
  for (const file of files) process.stdout.write(`Created ${file.path}\n`);
  process.stdout.write(`\nStart your app, check baseURL in ${STARTER_CONFIG}, then run \`statecraft scan\`.\n`);
  return 0;
}
