import { readdirSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { FILE_OVERHEAD, type Files, FOLDER_FULL, MAX_FOLDER } from "../languages/machine/folder.js";
import { isWithin, readBytes, withFile } from "./files.js";

/** All that is in a folder, to be packed. Names that start with a dot, as .git, stay private. */
export function readFolder(dir: string): Files {
  const root = withFile(dir, () => realpathSync(dir));
  const files = new Map<string, Uint8Array>();
  let size = 0;
  const visit = (folder: string): void => {
    const names = withFile(join(dir, folder), () => readdirSync(join(root, folder)));
    for (const name of names.filter((name) => !name.startsWith(".")).sort()) {
      const path = folder + name;
      const isFolder = withFile(join(dir, path), () => {
        const real = realpathSync(join(root, path));
        if (!isWithin(root, real)) throw new Error("this link leaves the folder");
        const stat = statSync(real);
        size += FILE_OVERHEAD + (stat.isFile() ? stat.size : 0);
        if (size > MAX_FOLDER) throw new Error(FOLDER_FULL);
        if (stat.isDirectory()) files.set(`${path}/`, new Uint8Array());
        else if (stat.isFile()) files.set(path, readBytes(real));
        else throw new Error("is neither a file nor a folder");
        return stat.isDirectory();
      });
      if (isFolder) visit(`${path}/`);
    }
  };
  visit("");
  return files;
}

/** The folder that `--files` names, if it is given. */
export const readData = (dir: string | undefined): Files | undefined =>
  dir === undefined ? undefined : readFolder(dir);
