package dev.pakfs.asset.object.json;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.pakfs.asset.object.value.Value;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.EditDistance;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One value of a JSON file that a user has edited. It knows where it stands, so that a refusal can say so. */
public final class JsonValue {
    /** Longer numbers, or larger exponents, fit no integer property and are costly to convert. */
    private static final int MAX_INTEGER_DIGITS = 40;

    private static final int EXACT_DOUBLE_BITS = 53;
    private static final Set<String> NOT_FINITE = Set.of("NaN", "Infinity", "-Infinity");

    /** What JSON calls it. A key is a string that may also stand for a number. */
    enum Form {
        OBJECT("an object"),
        ARRAY("an array"),
        STRING("a string"),
        KEY("a string"),
        NUMBER("a number"),
        BOOLEAN("true or false"),
        NULL("null");

        private final String words;

        Form(String words) {
            this.words = words;
        }
    }

    private final String file;
    private final int line;
    private final @Nullable JsonValue parent;
    private final String key;
    private final Form form;
    private final String text;
    private final Map<String, JsonValue> members;
    private final List<JsonValue> items;

    /** {@code key} is the member's name, or {@code [i]} in an array. The parser fills in members and items. */
    JsonValue(String file, int line, @Nullable JsonValue parent, String key, Form form, String text) {
        this.file = file;
        this.line = line;
        this.parent = parent;
        this.key = key;
        this.form = form;
        this.text = text;
        this.members = form == Form.OBJECT ? new LinkedHashMap<>() : Map.of();
        this.items = form == Form.ARRAY ? new ArrayList<>() : List.of();
    }

    public boolean isNull() {
        return form == Form.NULL;
    }

    public boolean isObject() {
        return form == Form.OBJECT;
    }

    public boolean isArray() {
        return form == Form.ARRAY;
    }

    public boolean isString() {
        return form == Form.STRING || form == Form.KEY;
    }

    /** Whether it is a number, or an object's key that spells one. */
    public boolean isNumber() {
        return form == Form.NUMBER || (form == Form.KEY && text.matches("-?\\d+"));
    }

    /** Whether it is an object or array with nothing in it. */
    public boolean isEmpty() {
        return (isObject() || isArray()) && members.isEmpty() && items.isEmpty();
    }

    /** False for anything but an object. */
    public boolean has(String name) {
        return members.containsKey(name);
    }

    /** In the file's order. */
    public Map<String, JsonValue> members() throws PakfsException {
        require(isObject(), Form.OBJECT);
        return members;
    }

    public JsonValue member(String name) throws PakfsException {
        JsonValue member = members().get(name);
        if (member == null) {
            for (JsonValue other : members.values()) {
                if (other.key.equalsIgnoreCase(name)) {
                    throw other.refuseUnknown("there is no such member", other.key, List.of(name));
                }
            }
            throw refuse("the member \"" + name + "\" is missing", "Add it");
        }
        return member;
    }

    /** Refuses an object that has any other member. */
    public void allowOnly(Collection<String> names) throws PakfsException {
        for (JsonValue member : members().values()) {
            if (!names.contains(member.key)) {
                throw member.refuseUnknown("there is no such member", member.key, names);
            }
        }
    }

    /** This object with only some of its members. */
    public JsonValue select(Predicate<String> names) {
        var part = new JsonValue(file, line, parent, key, form, text);
        members.forEach((name, member) -> {
            if (names.test(name)) {
                part.members.put(name, member);
            }
        });
        return part;
    }

    /** The key under which this member stands, as a value of its own. */
    public JsonValue key() {
        return new JsonValue(file, line, parent, key, Form.KEY, key);
    }

    public List<JsonValue> items() throws PakfsException {
        require(isArray(), Form.ARRAY);
        return items;
    }

    public String string() throws PakfsException {
        require(isString(), Form.STRING);
        return text;
    }

    public boolean bool() throws PakfsException {
        require(form == Form.BOOLEAN, Form.BOOLEAN);
        return text.equals("true");
    }

    public byte[] hex() throws PakfsException {
        try {
            return HexFormat.of().parseHex(string());
        } catch (IllegalArgumentException e) {
            throw refuse("this is not a string of bytes", "Write two hexadecimal digits for each byte");
        }
    }

    /** Bytes, given either as a string of hexadecimal digits or as an array of numbers. */
    public byte[] bytes() throws PakfsException {
        if (!isArray()) {
            return hex();
        }
        byte[] bytes = new byte[items.size()];
        for (int i = 0; i < bytes.length; i++) {
            BigInteger number = items.get(i).integer(null);
            if (number.signum() < 0 || number.bitLength() > Byte.SIZE) {
                throw items.get(i).refuse(number + " is out of range for a Byte", "Write a number from 0 to 255");
            }
            bytes[i] = number.byteValue();
        }
        return bytes;
    }

    /**
     * A whole number, however it is spelled. jq and JavaScript round large integers to doubles when they save a file, so
     * exactly their spelling of {@code original} reads as {@code original}.
     */
    public BigInteger integer(@Nullable Value original) throws PakfsException {
        require(isNumber(), Form.NUMBER);
        BigDecimal number;
        try {
            number = new BigDecimal(text).stripTrailingZeros();
        } catch (NumberFormatException | ArithmeticException e) {
            throw refuse(text + " is no whole number", "Write one");
        }
        if (number.scale() > 0) {
            throw refuse(text + " is no whole number", "Write one");
        } else if ((long) number.precision() - number.scale() > MAX_INTEGER_DIGITS) {
            throw refuse(text + " is out of range", "Write a smaller number");
        }
        BigInteger whole = number.toBigInteger();
        if (whole.bitLength() > EXACT_DOUBLE_BITS && original instanceof Value.Int before) {
            var exact = new BigInteger(before.digits());
            double rounded = exact.doubleValue();
            if (number.compareTo(new BigDecimal(NumberOutput.toString(rounded, true))) == 0) {
                return exact;
            }
        }
        return whole;
    }

    /** The nearest float or double. NaN and the infinities are written as strings. */
    public Value.Real real(boolean isDouble) throws PakfsException {
        boolean finite = !NOT_FINITE.contains(text);
        require(form == Form.NUMBER || !finite, Form.NUMBER);
        var real = new Value.Real(
                isDouble,
                isDouble
                        ? Double.doubleToLongBits(Double.parseDouble(text))
                        : Float.floatToIntBits(Float.parseFloat(text)));
        if (finite && !Double.isFinite(real.value())) {
            throw refuse(text + " is out of range for a " + (isDouble ? "Double" : "Float"), "Write a smaller number");
        }
        return real;
    }

    /** A failure that names the file, the line and the property. */
    public PakfsException refuse(String problem, String remedy) {
        return new PakfsException(PakfsException.Kind.USAGE, file + ":" + line, prefix() + problem, remedy);
    }

    /** As {@link #refuse}, and offers the valid names that are nearest to the one typed. */
    public PakfsException refuseUnknown(String problem, String typed, Collection<String> valid) {
        List<String> nearest = EditDistance.nearest(typed, valid);
        return refuse(
                problem, nearest.isEmpty() ? "Correct or remove it" : "The nearest are " + String.join(", ", nearest));
    }

    /** A remark on this value, worded as a refusal is. */
    public String remark(String text) {
        return file + ":" + line + ": " + prefix() + text;
    }

    /** False if an object already has a member with that key. */
    boolean add(JsonValue child) {
        return isArray() ? items.add(child) : members.putIfAbsent(child.key, child) == null;
    }

    private String prefix() {
        String path = path();
        return path.isEmpty() ? "" : path + ": ";
    }

    private String path() {
        if (parent == null) {
            return "";
        }
        String above = parent.path();
        return above.isEmpty() || parent.isArray() ? above + key : above + "." + key;
    }

    private void require(boolean holds, Form wanted) throws PakfsException {
        if (!holds) {
            throw refuse("this is " + form.words + ", but must be " + wanted.words, "Correct it");
        }
    }
}
