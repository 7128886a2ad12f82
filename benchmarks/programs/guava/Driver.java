import com.google.common.base.*;
import com.google.common.cache.*;
import com.google.common.collect.*;
import com.google.common.graph.*;
import com.google.common.hash.*;
import java.nio.charset.StandardCharsets;
import java.util.*;

/** Analyses a web server's log with Guava's collections, caches, graphs and hashes. */
public class Driver {
    static long analyse(Random random) {
        LoadingCache<String, ImmutableList<String>> paths = CacheBuilder.newBuilder().concurrencyLevel(1).maximumSize(300)
            .build(CacheLoader.from(path -> ImmutableList.copyOf(Splitter.on('/').omitEmptyStrings().split(path))));
        Multiset<String> hits = TreeMultiset.create();
        SetMultimap<Integer, String> visits = LinkedHashMultimap.create();
        Table<String, Integer, Integer> bytes = HashBasedTable.create();
        RangeSet<Integer> busy = TreeRangeSet.create();
        MutableGraph<String> links = GraphBuilder.directed().allowsSelfLoops(true).build();
        BloomFilter<CharSequence> seen = BloomFilter.create(Funnels.stringFunnel(StandardCharsets.UTF_8), 5000);
        long fresh = 0;
        for (int second = 0; second < 20_000; second++) {
            String path = Joiner.on('/').join("", "area" + random.nextInt(12), "page" + random.nextInt(60));
            List<String> parts = paths.getUnchecked(path);
            int user = random.nextInt(900);
            hits.add(parts.get(1));
            visits.put(user, path);
            bytes.row(parts.get(0)).merge(second / 3600, random.nextInt(9000), Integer::sum);
            if (user < 300) busy.add(Range.closedOpen(second, second + 2));
            if (user < 40) links.putEdge(parts.get(1), "page" + random.nextInt(200));
            fresh += seen.put(path + user % 7) ? 1 : 0;
        }
        for (int user = 1; user < 900; user++) fresh += Sets.intersection(visits.get(user), visits.get(user - 1)).size();
        return fresh + ImmutableSortedSet.copyOf(visits.values()).size() + Multisets.copyHighestCountFirst(hits).entrySet().toString().hashCode()
            + ImmutableTable.copyOf(bytes).values().stream().mapToLong(n -> n).sum() + busy.complement().asRanges().size()
            + Graphs.transitiveClosure(links).edges().size();
    }

    public static void main(String[] args) {
        Random random = new Random(Long.getLong("seed", 1));
        long hash = 0;
        for (int day = 0; day < 60; day++) hash = hash * 31 + analyse(random);
        System.out.println(hash);
    }
}
