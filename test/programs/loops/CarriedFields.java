// PLATFORM: bare
// EXPECT: CarriedFields::accumulate reaches tier 4
// EXPECT: CarriedFields::accumulate traps for unstable_if

/** Fields that a loop keeps in registers are right at a trap, at an exception, and when two names are one object. */
public class CarriedFields {
    static double total;
    static byte wrapped;
    long count;

    static void accumulate(CarriedFields self, int[] values, int limit) {
        self.count = 1;
        for (int i = 0; i < limit; i++) {
            total += 0.5;
            wrapped += 77;
            if (values[i] < 0) break;
            self.count += values[i] + wrapped;
        }
    }

    static long aliased(CarriedFields a, CarriedFields b) {
        a.count = 1;
        for (int i = 0; i < 20; i++) {
            a.count += i;
            b.count += 3;
        }
        return a.count;
    }

    public static void main(String[] args) {
        CarriedFields one = new CarriedFields(), other = new CarriedFields();
        int[] values = new int[30];
        long sum = 0;
        for (int round = 0; round < 3000; round++) {
            values[round % 30] = round == 2950 ? -1 : round;
            try {
                accumulate(one, values, round < 2990 ? round % 31 : 31);
            } catch (ArrayIndexOutOfBoundsException e) {
                sum++;
            }
            sum += one.count + aliased(one, round % 2 == 0 ? one : other);
        }
        System.out.println(sum + " " + (long) total + " " + wrapped);
    }
}
