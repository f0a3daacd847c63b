package dev.pakfs.game;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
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
            """)
    void matches(String glob, String path, boolean expected) throws IOException {
        assertThat(Glob.compile(glob).matcher(path).matches()).isEqualTo(expected);
    }
}
