/** Loses a bet: the staff are all salaried at first, and contractors join halfway. */
public class Payroll {
    interface Contract {
        long pay(int hours);
    }

    record Salaried(long monthly) implements Contract {
        public long pay(int hours) {
            return monthly;
        }
    }

    record Hourly(long rate) implements Contract {
        public long pay(int hours) {
            return rate * hours;
        }
    }

    record Slip(long gross, long tax) {}

    static final Slip[] archive = new Slip[64];

    static long payAll(Contract[] staff, int hours) {
        long total = 0;
        for (int i = 0; i < staff.length; i++) {
            long gross = staff[i].pay(hours);
            Slip slip = new Slip(gross, gross / 5);
            archive[i % archive.length] = slip;
            total += slip.gross() - slip.tax();
        }
        return total;
    }

    public static void main(String[] args) {
        Contract contractor = new Hourly(40);
        Contract[] staff = new Contract[100];
        for (int i = 0; i < staff.length; i++) staff[i] = new Salaried(3000 + i);
        long total = 0;
        for (int month = 0; month < 400_000; month++) {
            if (month == 200_000) staff[17] = contractor;
            total += payAll(staff, 160);
        }
        System.out.println(total);
    }
}
