// Looks up an order in prices.txt.

#include <fstream>
#include <iostream>
#include <map>
#include <string>

int main() {
    std::map<std::string, int> prices;
    std::ifstream file("prices.txt");
    std::string item;
    for (int cents = 0; file >> item >> cents;) prices[item] = cents;

    int count = 0;
    std::cout << "We have " << prices.size() << " things.\nItem: ";
    std::cin >> item;
    if (prices.count(item) == 0) {
        std::cout << "Sorry, no " << item << ".\n";
        return 0;
    }
    std::cout << "How many? ";
    std::cin >> count;
    std::cout << "That is " << count * prices[item] << " cents.\n";
}
