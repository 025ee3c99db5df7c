package backtrail.jdi;

import com.sun.jdi.*;
import java.util.*;

/** Describes the program's values without running any of its code. */
final class Values {
    private static final int ITEMS = 8;
    private static final int LENGTH = 40;
    private static final int CACHED = 10_000;
    // Strings, boxed numbers and a grid's size never change, and each question costs a round trip.
    private static final Map<Value, String> unchanging = new HashMap<>();

    private Values() {}

    /** The frame's variables as a JSON object, in the order that they were declared. */
    static String variables(StackFrame frame) throws AbsentInformationException {
        List<LocalVariable> visible = new ArrayList<>(frame.visibleVariables());
        Collections.sort(visible);
        Map<LocalVariable, Value> values = frame.getValues(visible);
        StringJoiner json = new StringJoiner(",", "{", "}");
        for (LocalVariable each : visible) {
            json.add(Events.quote(each.name()) + ":" + Events.quote(brief(values.get(each))));
        }
        return json.toString();
    }

    static String brief(Value value) {
        return brief(value, 2);
    }

    private static String brief(Value value, int depth) {
        if (value instanceof CharValue symbol) return "'" + symbol.value() + "'";
        if (!(value instanceof ObjectReference object)) return String.valueOf(value);
        if (unchanging.containsKey(object)) return unchanging.get(object);
        if (object instanceof StringReference string) {
            String text = string.value();
            return remember(object, '"' + (text.length() > LENGTH ? text.substring(0, LENGTH) + "…" : text) + '"');
        }
        if (object instanceof ArrayReference array) {
            int columns = Grids.columns(array);
            if (columns * array.length() > 16) return remember(array, "[" + array.length() + "×" + columns + "]");
            return items(array, array.length(), depth);
        }
        String type = object.referenceType().name();
        if (type.startsWith("java.lang.") && field(object, "value") instanceof PrimitiveValue boxed) {
            return remember(object, brief(boxed));
        }
        if (field(object, "elementData") instanceof ArrayReference elements) {
            Value size = field(object, type.equals("java.util.ArrayList") ? "size" : "elementCount");
            if (size instanceof IntegerValue count) return items(elements, count.value(), depth);
        }
        if (object.referenceType() instanceof ClassType kind && kind.isEnum()
                && field(object, "name") instanceof StringReference name) {
            return remember(object, name.value());
        }
        return type.replaceAll(".*[.$]", "");
    }

    private static String items(ArrayReference array, int count, int depth) {
        StringJoiner list = new StringJoiner(", ", "[", "]");
        int shown = depth == 0 ? 0 : Math.min(count, ITEMS);
        if (shown > 0) for (Value item : array.getValues(0, shown)) list.add(brief(item, depth - 1));
        return (shown < count ? list.add("…") : list).toString();
    }

    private static String remember(Value value, String text) {
        if (unchanging.size() > CACHED) unchanging.clear();
        unchanging.put(value, text);
        return text;
    }

    static Value field(ObjectReference object, String name) {
        Field field = object.referenceType().fieldByName(name);
        return field == null ? null : object.getValue(field);
    }
}
