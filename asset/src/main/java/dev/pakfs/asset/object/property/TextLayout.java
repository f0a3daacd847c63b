package dev.pakfs.asset.object.property;

import static dev.pakfs.asset.object.property.IntegerSerializer.I32;
import static dev.pakfs.asset.object.property.IntegerSerializer.I64;
import static dev.pakfs.asset.object.property.IntegerSerializer.I8;
import static dev.pakfs.asset.object.property.IntegerSerializer.U32;
import static dev.pakfs.asset.object.property.IntegerSerializer.U64;
import static dev.pakfs.asset.object.property.IntegerSerializer.U8;
import static dev.pakfs.asset.object.property.StringSerializer.FSTRING;

import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.vfs.io.PakfsException;

/** An {@code FText}. It stores its history: how it was made, so that it can be made again in another language. */
final class TextLayout {
    static final ValueSerializer SERIALIZER = new LayoutSerializer("Text", TextLayout::text);

    private static final int NO_HISTORY = -1;
    private static final int BASE = 0;
    private static final int NAMED_FORMAT = 1;
    private static final int ORDERED_FORMAT = 2;
    private static final int ARGUMENT_FORMAT = 3;
    private static final int NUMBER = 4;
    private static final int PERCENT = 5;
    private static final int CURRENCY = 6;
    private static final int DATE = 7;
    private static final int TIME = 8;
    private static final int DATE_AND_TIME = 9;
    private static final int TRANSFORM = 10;
    private static final int STRING_TABLE = 11;
    private static final int GENERATOR = 12;

    private static final int CUSTOM_DATE_STYLE = 5;

    private static final ValueSerializer NUMBER_OPTIONS = new LayoutSerializer("NumberFormattingOptions", fields -> {
        fields.fields(BoolSerializer.FOUR_BYTES, "AlwaysSign", "UseGrouping");
        fields.field("RoundingMode", U8);
        fields.fields(I32, "MinimumIntegralDigits", "MaximumIntegralDigits");
        fields.fields(I32, "MinimumFractionalDigits", "MaximumFractionalDigits");
    });

    private TextLayout() {}

    private static void text(Fields fields) throws PakfsException {
        fields.field("Flags", U32);
        int history = (int) fields.integer("History", I8);
        switch (history) {
            case NO_HISTORY -> {
                if (fields.isPresent("Invariant")) {
                    fields.field("Invariant", FSTRING);
                }
            }
            case BASE -> fields.fields(FSTRING, "Namespace", "Key", "Source");
            case NAMED_FORMAT, ORDERED_FORMAT, ARGUMENT_FORMAT -> format(fields, history);
            case NUMBER, PERCENT, CURRENCY -> number(fields, history);
            case DATE, TIME, DATE_AND_TIME -> date(fields, history);
            case TRANSFORM -> {
                fields.field("Text", SERIALIZER);
                fields.field("Transform", U8);
            }
            case STRING_TABLE -> {
                fields.field("Table", NameSerializer.INSTANCE);
                fields.field("Key", FSTRING);
            }
            case GENERATOR -> {
                if (!fields.text("Generator", NameSerializer.INSTANCE).equals(NameSerializer.NONE)) {
                    fields.field("Data", BytesSerializer.items(1));
                }
            }
            default -> throw fields.fail("a text has the unknown history " + history);
        }
    }

    private static void format(Fields fields, int history) throws PakfsException {
        fields.field("Format", SERIALIZER);
        fields.field("Args", ArraySerializer.of(new LayoutSerializer("FormatArgument", argument -> {
            if (history != ORDERED_FORMAT) {
                argument.field("Name", FSTRING);
            }
            argument(argument, history == ARGUMENT_FORMAT);
        })));
    }

    private static void number(Fields fields, int history) throws PakfsException {
        if (history == CURRENCY) {
            fields.field("Currency", FSTRING);
        }
        argument(fields, false);
        if (fields.isPresent("Options")) {
            fields.field("Options", NUMBER_OPTIONS);
        }
        fields.field("Culture", FSTRING);
    }

    private static void date(Fields fields, int history) throws PakfsException {
        fields.field("Ticks", I64);
        long dateStyle = history == TIME ? 0 : fields.integer("DateStyle", I8);
        if (history != DATE) {
            fields.field("TimeStyle", I8);
        }
        if (history == DATE_AND_TIME && dateStyle == CUSTOM_DATE_STYLE) {
            fields.field("Pattern", FSTRING);
        }
        fields.fields(FSTRING, "Zone", "Culture");
    }

    /** The arguments that Blueprints pass to Format Text have narrower integers than the others. */
    private static void argument(Fields fields, boolean fromBlueprint) throws PakfsException {
        int type = (int) fields.integer("ValueType", U8);
        fields.field(
                "Value",
                switch (type) {
                    case 0 -> fromBlueprint && !fields.since(EngineVersion.UE5_0) ? I32 : I64;
                    case 1 -> U64;
                    case 2 -> FloatSerializer.F32;
                    case 3 -> FloatSerializer.F64;
                    case 4 -> SERIALIZER;
                    case 5 -> fromBlueprint ? U8 : U64;
                    default -> throw fields.fail("a text's argument has the unknown type " + type);
                });
    }
}
