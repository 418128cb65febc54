export const OTHER_RELEASE =
  "this page has files from two releases of Sample Run; reload it with Ctrl+Shift+R";
