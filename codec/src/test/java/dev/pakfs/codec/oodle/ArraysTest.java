package dev.pakfs.codec.oodle;

import static dev.pakfs.codec.oodle.ArrayWriter.briefCoded;
import static dev.pakfs.codec.oodle.ArrayWriter.briefRaw;
import static dev.pakfs.codec.oodle.ArrayWriter.coded;
import static dev.pakfs.codec.oodle.ArrayWriter.concatenation;
import static dev.pakfs.codec.oodle.ArrayWriter.fill;
import static dev.pakfs.codec.oodle.ArrayWriter.packed;
import static dev.pakfs.codec.oodle.ArrayWriter.payloadOf;
import static dev.pakfs.codec.oodle.ArrayWriter.raw;
import static dev.pakfs.codec.oodle.StreamWriter.holding;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.pakfs.codec.oodle.HuffmanWriter.Form;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class ArraysTest {
    /** Alphabets that start at 0, start with a gap, have many gaps, and end at 255. */
    private static final List<IntUnaryOperator> ALPHABETS =
            List.of(v -> v, v -> v + 70, v -> v * v % 251, v -> 255 - v);

    private final ExpectedOutput dice = new ExpectedOutput(2);

    @Test
    void decodesRawArraysUnderBothHeaders() {
        for (int size : new int[] {0, 1, 4095}) {
            byte[] content = dice.noise(size);
            holding(raw(content), content).assertDecodes();
            holding(briefRaw(content), content).assertDecodes();
        }
    }

    @ParameterizedTest
    @CsvSource({"LIST, 0", "RUNS, 0", "RUNS, 1", "RUNS, 2", "RUNS, 3", "SPLIT, 0", "SPLIT, 1", "SPLIT, 2", "SPLIT, 3"})
    void decodesHuffmanWithEachTableForm(Form form, int lowBits) {
        for (IntUnaryOperator alphabet : ALPHABETS) {
            for (int symbols : new int[] {2, 5, 17, 150}) {
                byte[] content = content(5000, symbols, alphabet);
                holding(new HuffmanWriter(form, lowBits, symbols > 5).write(content), content)
                        .assertDecodes();
            }
        }
    }

    @Test
    void decodesHuffmanWhateverIsLeftAfterTheLastRound() {
        for (int size = 300; size < 331; size++) {
            byte[] content = content(size, 9, v -> v);
            for (boolean twoGroups : new boolean[] {false, true}) {
                byte[] payload = payloadOf(new HuffmanWriter(Form.SPLIT, 0, twoGroups).write(content));
                holding(briefCoded(twoGroups ? 4 : 2, size, payload), content).assertDecodes();
            }
        }
    }

    @Test
    void decodesAnAlphabetOfEveryByte() {
        byte[] content = content(20_000, 256, v -> v);

        holding(new HuffmanWriter(Form.SPLIT, 1, true).write(content), content).assertDecodes();
        holding(new HuffmanWriter(Form.RUNS, 1, false).write(content), content).assertDecodes();
        holding(new TansWriter(true, 11, 2).write(content), content).assertDecodes();
    }

    @Test
    void repeatsTheOnlySymbolOfAHuffmanList() {
        byte[] table = new BitWriter().put(2, 0).put(8, 1).put(8, 'q').high();

        holding(coded(2, 50, table), text("q".repeat(50))).assertDecodes();
    }

    @ParameterizedTest
    @CsvSource({
        "false, 8, 0, 2",
        "false, 9, 0, 5",
        "false, 11, 0, 9",
        "true, 8, 0, 2",
        "true, 8, 1, 100",
        "true, 9, 3, 30",
        "true, 10, 7, 60",
        "true, 11, 2, 150"
    })
    void decodesTansWithEachTableFormAndSize(boolean split, int stateBits, int order, int symbols) {
        for (int size = 2000; size < 2010; size++) {
            byte[] content = content(size, symbols, ALPHABETS.get(size % ALPHABETS.size()));
            holding(new TansWriter(split, stateBits, order).write(content), content)
                    .assertDecodes();
        }
    }

    @Test
    void decodesEachRunLengthOperationFromAPlainOrNestedBuffer() {
        String long128 = "ab".repeat(64);
        byte[] data = text("xy" + "-" + "fifteen letters" + long128 + "+" + "five!");
        var operations = new StreamFields()
                .u8(0x4D) // copy 2, run 4
                .u8(0x01)
                .u8(0xFF) // run 15
                .u8(0x00)
                .big(2, 0x201) // copy 2 * 64
                .big(2, 0x902) // run 3 * 128
                .u8(0x01)
                .big(2, 0x1000 + 100 * 64 + 5);
        byte[] work =
                new StreamFields().add(data).addReversed(operations.toArray()).toArray();
        byte[] content = text("xy\0\0\0\0" + "-".repeat(15) + "fifteen letters" + long128 + "-".repeat(384) + "five!"
                + "+".repeat(100));

        holding(coded(3, content.length, StreamFields.join(StreamFields.of(0), work)), content)
                .assertDecodes();
        for (int nested : new int[] {work.length, 150}) {
            byte[] payload = StreamFields.join(
                    packed(Arrays.copyOf(work, nested)), Arrays.copyOfRange(work, nested, work.length));
            holding(coded(3, content.length, payload), content).assertDecodes();
        }
    }

    @Test
    void joinsArraysOfDifferentTypes() {
        byte[] part = content(900, 20, v -> v);
        byte[] content = StreamFields.join(part, text("zzzzzzz"), part, text("end"));
        byte[] tans = new TansWriter(true, 8, 0).write(part);

        holding(concatenation(content.length, packed(part), fill('z', 7), tans, briefRaw(text("end"))), content)
                .assertDecodes();
    }

    @ParameterizedTest
    @EnumSource(names = {"JOINT", "APART"})
    void splicesABundleFromItsPools(MultiArrayWriter writer) {
        byte[] content = content(9000, 30, v -> v);

        holding(coded(5, content.length, writer.write(content)), content).assertDecodes();
    }

    @Test
    void followsNestingOnlySoFar() {
        byte[] array = fill(0, 1000);
        for (int depth = 2; depth <= 8; depth++) {
            array = concatenation(1000, array, raw(StreamFields.of()));
            holding(array, new byte[1000]).assertDecodes();
        }

        holding(concatenation(1000, array, raw(StreamFields.of())), new byte[1000])
                .assertCorrupt("nested too deeply");
    }

    @Test
    void refusesNestedArraysThatAskForTooMuchMemory() {
        byte[] array = fill(1, 64_000);
        for (int size = 32_000; size >= 1000; size /= 2) {
            array = coded(3, size, array);
        }

        holding(array, new byte[1000]).assertCorrupt("too large");
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource
    void refusesADamagedArray(String message, byte[] array) {
        holding(array, new byte[100]).assertCorrupt(message);
    }

    static Stream<Arguments> refusesADamagedArray() {
        byte[] content = text("abracadabra".repeat(10).substring(10));
        byte[] huffman = payloadOf(new HuffmanWriter(Form.LIST, 0, false).write(content));
        byte[] tans = payloadOf(new TansWriter(false, 8, 0).write(content));
        BitWriter sameSymbolTwice =
                new BitWriter().put(10, 2).put(3, 0).put(8, 7).put(8, 7);
        BitWriter heavyTansList =
                new BitWriter().put(7, 0).put(4, 8).put(8, 1).put(8, 200).put(8, 2);
        BitWriter lightTansSplit =
                new BitWriter().put(4, 1).put(3, 0).put(8, 1).put(2, 0).put(2, 3);
        return Stream.of(
                arguments("unknown type", coded(6, 100, StreamFields.of(0))),
                arguments("reserved bits", StreamFields.of(4, 0, 0)),
                arguments("no smaller than its content", coded(3, 1, StreamFields.of(0))),
                arguments("too large for its purpose", fill(0, 3000)),
                arguments("unknown form", coded(2, 100, StreamFields.of(0xC0))),
                arguments("incomplete", huffmanTable(1, 2)),
                arguments("over-subscribed", huffmanTable(1, 1, 1)),
                arguments("length is out of range", huffmanTable(1, 12)),
                arguments("out of order", coded(2, 100, sameSymbolTwice.high())),
                arguments("Huffman data does not fill", coded(2, 70, huffman)),
                arguments("tANS array is too short", coded(1, 4, StreamFields.of(0))),
                arguments("reserved bit set", coded(1, 100, StreamFields.of(0x80))),
                arguments("weights do not add up", coded(1, 100, heavyTansList.high())),
                arguments("weights do not add up", coded(1, 100, lightTansSplit.high())),
                arguments("tANS data does not fill", coded(1, 70, tans)),
                arguments("does not decode to its size", coded(3, 100, StreamFields.of(0, 0xFF))),
                arguments("does not decode to its size", coded(3, 100, StreamFields.of(0, 0x10, 0x09))),
                arguments("fewer than two parts", concatenation(100, fill(0, 100))),
                arguments("do not add up", concatenation(100, fill(0, 50), fill(0, 49))),
                arguments("pool that it does not have", bundleOfOnePiece(0x63)),
                arguments("do not match its pools", bundleOfOnePiece(0x61)));
    }

    private static byte[] huffmanTable(int... lengths) {
        BitWriter table = new HuffmanWriter(Form.LIST, 0, false).table(Arrays.copyOf(lengths, 256));
        return coded(2, 100, table.high());
    }

    private static byte[] bundleOfOnePiece(int step) {
        byte[] steps = briefRaw(StreamFields.of(step, 0));
        return coded(
                5,
                100,
                StreamFields.join(
                        StreamFields.of(0x82),
                        fill(0, 98),
                        fill(1, 2),
                        StreamFields.of(1, 0x80),
                        steps,
                        StreamFields.of(0)));
    }

    /** Each symbol once, and then mostly the first few. */
    private byte[] content(int size, int symbols, IntUnaryOperator alphabet) {
        byte[] content = new byte[size];
        for (int i = 0; i < size; i++) {
            content[i] = (byte) alphabet.applyAsInt(i < symbols ? i : dice.rollSkewed(1 + dice.roll(symbols)));
        }
        return content;
    }

    private static byte[] text(String text) {
        return text.getBytes(US_ASCII);
    }
}
