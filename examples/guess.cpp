// Guess a number from 1 to 100.

#include <ctime>
#include <iostream>
#include <random>
#include <string>

const int HIGHEST = 100;

int main() {
    std::string name;
    std::cout << "Your name: ";
    std::getline(std::cin, name);

    // A numbered game has the same secret everywhere, so a transcript of it tests any build.
    unsigned game = 0;
    std::cout << "Game number (0 for a new one): ";
    std::cin >> game;
    std::mt19937 chance(game != 0 ? game : static_cast<unsigned>(std::time(nullptr)));
    const int secret = static_cast<int>(chance() % HIGHEST) + 1;

    std::cout << "\nI am thinking of a number from 1 to " << HIGHEST << ".\n";
    for (int tries = 1;; tries++) {
        int guess = 0;
        std::cout << "Guess: ";
        if (!(std::cin >> guess)) {
            std::cout << "\nThat is not a number. It was " << secret << ".\n";
            return 1;
        }
        if (guess == secret) {
            std::cout << "Right, " << name << "! Tries: " << tries << "\n";
            return 0;
        }
        std::cout << (guess < secret ? "Higher.\n" : "Lower.\n");
    }
}
