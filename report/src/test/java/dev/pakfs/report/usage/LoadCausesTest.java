package dev.pakfs.report.usage;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class LoadCausesTest {
    @Test
    void theFirstLoggedPackageThatBringsOneInIsItsCause() {
        assertThat(causes("abcd", "ac bc cd", "")).containsExactly("c IMPORTED a", "d IMPORTED c");
    }

    @Test
    void aLoaderMayLogImportsFirst() {
        assertThat(causes("cba", "ab bc", "")).containsExactly("b IMPORTED_BY_LATER a", "c IMPORTED_BY_LATER b");
    }

    @Test
    void aCycleStartsAtItsFirstLoggedPackage() {
        assertThat(causes("ab", "ab ba aa", "")).containsExactly("b IMPORTED a");
    }

    @Test
    void aSoftReferenceExplainsOnlyWhatComesLaterAndNothingImports() {
        assertThat(causes("abcd", "bc", "ab ac da")).containsExactly("b SOFT_REFERENCE a", "c IMPORTED b");
    }

    @Test
    void causesNeverGoRoundInACircle() {
        var random = new Random(1);
        List<Integer> logged = IntStream.range(0, 8).boxed().toList();
        for (int round = 0; round < 2000; round++) {
            List<List<Integer>> edges = Stream.generate(
                            () -> random.ints(random.nextInt(3), 0, 9).boxed().toList())
                    .limit(16)
                    .toList();
            var links = LoadCauses.of(logged, edges::get, node -> edges.get(8 + node));
            for (int node : logged) {
                Set<Integer> seen = new HashSet<>();
                for (int at = node; links.containsKey(at); at = links.get(at).by()) {
                    assertThat(seen.add(at)).as("edges %s", edges).isTrue();
                }
            }
        }
    }

    @Test
    @Timeout(60)
    void aLongChainTakesNeitherStackNorQuadraticTime() {
        int count = 200_000;
        List<Integer> logged = IntStream.range(0, count).boxed().toList();

        // Each imports the one before it, and all name the last, which is where every chain begins.
        var links = LoadCauses.of(logged, node -> List.of(node - 1), node -> List.of(count - 1));

        assertThat(links).hasSize(count - 1).doesNotContainKey(count - 1);
    }

    /** Packages are letters, and an edge is two of them. */
    private static List<String> causes(String logged, String imports, String soft) {
        Map<String, LoadCauses.Link<String>> links =
                LoadCauses.of(List.of(logged.split("")), edges(imports), edges(soft));
        List<String> lines = new ArrayList<>();
        new TreeMap<>(links).forEach((node, link) -> lines.add(node + " " + link.cause() + " " + link.by()));
        return lines;
    }

    private static Function<String, List<String>> edges(String pairs) {
        return from -> Stream.of(pairs.split(" "))
                .filter(pair -> pair.startsWith(from))
                .map(pair -> pair.substring(1))
                .toList();
    }
}
