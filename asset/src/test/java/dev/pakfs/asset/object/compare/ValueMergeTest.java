package dev.pakfs.asset.object.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.asset.object.json.JsonOutput;
import dev.pakfs.asset.object.value.PropertyKind;
import dev.pakfs.asset.object.value.Value;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValueMergeTest {
    /** A table is written as {@code key=value} pairs, and a value with dashes is an array. */
    @ParameterizedTest
    @CsvSource({
        "a=1 b=2, a=5 b=2,   a=1 b=6,     a=5 b=6,     ''",
        "a=1 b=2, a=5 b=2,   a=5 b=2,     a=5 b=2,     ''",
        "a=1 b=2, b=2,       a=1 b=2 c=3, b=2 c=3,     ''",
        "a=1 b=2, b=2 a=1,   a=7 b=2 c=3, b=2 a=7 c=3, ''",
        "a=1 b=2, a=1 b=2 c=3, b=2 a=1,   b=2 a=1 c=3, ''",
        "a=1-2,   a=8-2,     a=1-9,       a=8-9,       ''",
        "a=1 b=2, a=5 b=3,   a=6 b=2,     a=6 b=3,     a",
        "a=1 b=2, a=5 b=2,   b=2,         b=2,         a",
        "a=1,     a=1 c=3,   a=1 c=4,     a=1 c=4,     c",
        "a=1-2,   a=2-1,     a=1-9,       a=1-9,       a",
        "a=1-2,   a=1-2-3,   a=1-2-4,     a=1-2-4,     a"
    })
    void changesAreJoinedUnlessTheyMeet(String base, String low, String high, String merged, String clash) {
        var merge = new ValueMerge();

        Value result = merge.merge(
                "",
                table(base),
                List.of(new ValueClash.Version("low", table(low)), new ValueClash.Version("high", table(high))));

        assertThat(JsonOutput.compact(result)).isEqualTo(JsonOutput.compact(table(merged)));
        assertThat(merge.clashes().stream().map(ValueClash::property).collect(Collectors.joining(" ")))
                .isEqualTo(clash);
    }

    private static Value table(String pairs) {
        List<String[]> rows =
                Stream.of(pairs.split(" ")).map(pair -> pair.split("=")).toList();
        return new Value.Entries(
                rows.stream()
                        .<Value>map(row -> new Value.Str(PropertyKind.NAME, row[0]))
                        .toList(),
                rows.stream()
                        .<Value>map(row ->
                                row[1].contains("-") ? Value.texts(List.of(row[1].split("-"))) : new Value.Str(row[1]))
                        .toList());
    }
}
