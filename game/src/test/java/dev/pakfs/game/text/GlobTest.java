package dev.pakfs.game.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GlobTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            *.ini | G/Config/Game.INI | true
            G/*.ini | G/Config/Game.ini | false
            G/**/*.ini | G/Game.ini | true
            G/**.ini | G/Config/Game.ini | true
            g\\config | G/Config/Game.ini | true
            G/Con | G/Config/Game.ini | false
            *.{uasset,umap} | G/a.umap | true
            a?[0-4].txt | ab5.txt | false
            a?[!0-4].txt | ab5.txt | true
            G/[old] (1).txt | G/[old] (1).txt | true
            a.txt | abtxt | false
            a[b&&c] | a& | true
            a[[] | a[ | true
            G[!x]a | G/a | false
            {a,b{c,d}}e | G/bde | true
            {a*,b}c | axbc | true
            {a*,b}c | bxc | false
            G/**/a | G/xa | false
            [a-c]?É | B😀é | true
            """)
    void matches(String glob, String path, boolean expected) throws IOException {
        assertThat(new Glob(glob).matches(path)).isEqualTo(expected);
    }

    @Test
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aPatternWithCountlessWaysThroughItIsQuick() throws IOException {
        assertThat(new Glob("{a,a}".repeat(100) + "*a".repeat(100) + "b").matches("a".repeat(300)))
                .isFalse();
        assertThat(new Glob("{".repeat(20_000) + "a" + "}".repeat(20_000)).matches("a"))
                .isTrue();
    }
}
