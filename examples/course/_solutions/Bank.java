// Takes one withdrawal from an account.

import java.util.Scanner;

public class Bank {
    public static void main(String[] args) {
        Scanner keyboard = new Scanner(System.in);
        int balance = 100;
        System.out.println("You have $" + balance + ".");
        System.out.print("Withdraw: ");
        if (!keyboard.hasNextInt()) {
            System.out.println("That is not an amount.");
            return;
        }
        int amount = keyboard.nextInt();
        if (amount <= 0 || amount > balance) {
            System.out.println("You cannot withdraw that.");
        } else {
            System.out.println("You have $" + (balance - amount) + " left.");
        }
    }
}
