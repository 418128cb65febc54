/** What start.cpp prints first. The judge knows it too, without the game. */
export const LAUNCHER_MENU =
  "-------------------------------\n" +
  "EECS 183 Project 2 Menu Options\n" +
  "-------------------------------\n" +
  "1) Execute testing functions in test.cpp\n" +
  "2) Execute rps() function to play game\n" +
  "Choice --> ";
