package dev.pakfs.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.cli.options.Subcommand;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

class QuickParserTest {
    private static final List<String> ODD_WORDS = List.of(
            "",
            " ",
            "-",
            "--",
            "-1",
            "true",
            "false",
            "@file",
            "a=b",
            "a,b",
            "\"a\"",
            "${user.home}",
            "1.5G",
            "0x10",
            "+7",
            "ä");

    static List<String> commands() {
        return Commands.names();
    }

    @ParameterizedTest
    @MethodSource("commands")
    void whatItAcceptsPicocliReadsTheSameAndThatCoversEveryOption(String name) {
        CommandSpec spec = Commands.named(name).getCommandSpec();
        var random = new Random(1);
        Set<String> accepted = new HashSet<>();

        for (int round = 0; round < 8 * spec.options().size(); round++) {
            List<String> words =
                    randomLine(spec, spec.options().get(round % spec.options().size()), random);
            Optional<Subcommand> quick = QuickParser.parse(name, words);
            if (quick.isPresent()) {
                CommandLine line = Commands.named(name);
                line.parseArgs(words.toArray(new String[0]));
                assertThat(quick.get())
                        .as("%s", words)
                        .usingRecursiveComparison()
                        .isEqualTo(line.getCommand());
                accepted.addAll(words);
            }
        }

        assertThat(accepted)
                .containsAll(spec.options().stream()
                        .filter(option -> !option.usageHelp())
                        .map(OptionSpec::longestName)
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "Paks",
                "Paks -o",
                "Paks -o out -h",
                "Paks -oout",
                "Paks --output=out",
                "Paks -o out --cache-size big",
                "Paks -o out --view none"
            })
    void allElseIsLeftToPicocli(String line) {
        assertThat(QuickParser.parse("extract", List.of(line.split(" ", -1)))).isEmpty();
    }

    private static List<String> randomLine(CommandSpec spec, OptionSpec wanted, Random random) {
        List<List<String>> parts = new ArrayList<>();
        for (ArgSpec parameter : spec.positionalParameters()) {
            for (int count = random.nextInt(4) == 0 ? random.nextInt(4) : 1; count > 0; count--) {
                parts.add(List.of(value(parameter, random)));
            }
        }
        for (OptionSpec option : spec.options()) {
            for (int turn = 0; turn < 2; turn++) {
                if ((turn == 0 && (option.required() || option.equals(wanted))) || random.nextInt(40) == 0) {
                    String name = option.names()[random.nextInt(option.names().length)];
                    parts.add(
                            random.nextInt(parts.size() + 1),
                            option.arity().max() == 0 ? List.of(name) : List.of(name, value(option, random)));
                }
            }
        }
        if (random.nextInt(4) == 0) {
            parts.add(random.nextInt(parts.size() + 1), List.of(random.nextBoolean() ? "--" : oddWord(random)));
        }
        return parts.stream().flatMap(List::stream).toList();
    }

    private static String value(ArgSpec argument, Random random) {
        Object[] constants = argument.type().getEnumConstants();
        if (random.nextInt(8) == 0) {
            return oddWord(random);
        }
        return constants != null
                ? constants[random.nextInt(constants.length)].toString()
                : String.valueOf(random.nextInt(100));
    }

    private static String oddWord(Random random) {
        return ODD_WORDS.get(random.nextInt(ODD_WORDS.size()));
    }
}
