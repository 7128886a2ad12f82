import bsh.Interpreter;

/** Plays a card game in BeanShell, which interprets Java's syntax from a tree. */
public class Driver {
    static final String SCRIPT = """
        deal(random) {
            deck = new ArrayList();
            for (int card = 0; card < 52; card++) deck.add(card);
            Collections.shuffle(deck, random);
            return deck;
        }
        int score(hand) {
            int[] counts = new int[13];
            for (card : hand) counts[card % 13]++;
            int best = 0;
            for (int rank = 0; rank < 13; rank++) best = Math.max(best, counts[rank] * 13 + rank);
            return best;
        }
        random = new Random(seed);
        wins = new TreeMap();
        for (int game = 0; game < 6000; game++) {
            cards = deal(random);
            int winner = 0, top = -1;
            for (int seat = 0; seat < 4; seat++) {
                int value = score(cards.subList(seat * 7, seat * 7 + 7));
                if (value > top) { top = value; winner = seat; }
            }
            name = "seat " + winner;
            wins.put(name, wins.containsKey(name) ? wins.get(name) + 1 : 1);
        }
        return wins;
        """;

    public static void main(String[] args) throws Exception {
        Interpreter interpreter = new Interpreter();
        interpreter.set("seed", Long.getLong("seed", 1).longValue());
        System.out.println(interpreter.eval(SCRIPT));
    }
}
