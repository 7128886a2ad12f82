/** Virtual dispatch: calls that could reach two classes and only ever see one. */
public class DispatchMono extends Benchmark {
    static class Account {
        private final long balance;

        Account(long balance) {
            this.balance = balance;
        }

        long balance() {
            return balance;
        }

        long interest(int days) {
            return balance() * days / 36_500;
        }

        long fee() {
            return balance() < 10_000 ? 25 : 0;
        }
    }

    static class SavingsAccount extends Account {
        SavingsAccount(long balance) {
            super(balance);
        }

        @Override
        long interest(int days) {
            return 3 * super.interest(days);
        }

        @Override
        long fee() {
            return 0;
        }
    }

    private final Account[] accounts = new Account[2_000];
    // Its class is loaded, so only the profile can show that the calls below have one target.
    private final Account reserve = new SavingsAccount(5_000_000);

    DispatchMono() {
        super(20, 1_842_786_984);
        Rng rng = new Rng(1);
        for (int i = 0; i < accounts.length; i++) {
            accounts[i] = new Account(rng.nextInt(1_000_000));
        }
    }

    private long netInterest(int days) {
        long total = 0;
        for (Account account : accounts) {
            total += account.interest(days) - account.fee();
        }
        return total;
    }

    @Override
    long round() {
        long total = reserve.interest(365);
        for (int days = 1; days <= 365; days++) {
            total += netInterest(days);
        }
        return total;
    }

    public static void main(String[] args) {
        new DispatchMono().measure(args);
    }
}
