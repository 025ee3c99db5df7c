package backtrail.jdi;

import com.sun.jdi.*;
import java.io.IOException;
import java.util.*;

/** Watches the two-dimensional arrays that the recursion can reach. */
final class Grids {
    private static final int MOST_GRIDS = 6;
    private static final int MOST_CELLS = 250_000;

    private record Watch(ArrayReference grid, List<ArrayReference> rows, List<List<Value>> seen) {}

    private final List<Watch> watches = new ArrayList<>();
    private final Events events;

    Grids(Events events) {
        this.events = events;
    }

    /** The length of the first row, or 0 if this is not an array of rows. */
    static int columns(ArrayReference array) {
        boolean flatRows = array.referenceType().signature().matches("\\[\\[([A-Z]|Ljava/lang/String;)");
        return flatRows && array.length() > 0 && array.getValue(0) instanceof ArrayReference row ? row.length() : 0;
    }

    void lookIn(StackFrame frame, List<ReferenceType> classes) throws Exception {
        List<Value> roots = new ArrayList<>(frame.getValues(frame.visibleVariables()).values());
        roots.add(frame.thisObject());
        for (ReferenceType type : classes) {
            for (Field field : type.fields()) if (field.isStatic()) roots.add(type.getValue(field));
        }
        for (Value root : roots) consider(root, classes, 2);
    }

    private void consider(Value value, List<ReferenceType> classes, int depth) throws IOException {
        if (value instanceof ArrayReference array) {
            watch(array);
        } else if (depth > 0 && value instanceof ObjectReference object && classes.contains(object.referenceType())) {
            for (Value inner : object.getValues(object.referenceType().allFields()).values()) {
                consider(inner, classes, depth - 1);
            }
        }
    }

    private void watch(ArrayReference grid) throws IOException {
        if (watches.size() == MOST_GRIDS || watches.stream().anyMatch(each -> each.grid.equals(grid))) return;
        int columns = columns(grid);
        if (columns == 0 || (long) columns * grid.length() > MOST_CELLS) return;
        Watch watch = new Watch(grid, new ArrayList<>(), new ArrayList<>());
        StringJoiner json = new StringJoiner(",", "[", "]");
        for (Value each : grid.getValues()) {
            if (!(each instanceof ArrayReference row) || row.length() != columns) return;
            row.disableCollection();
            List<Value> cells = row.getValues();
            watch.rows.add(row);
            watch.seen.add(cells);
            json.add(cells.stream().map(Grids::cell).toList().toString());
        }
        events.write("grid", Integer.toString(watches.size()), json.toString());
        watches.add(watch);
    }

    void reportChanges() throws IOException {
        for (int number = 0; number < watches.size(); number++) {
            Watch watch = watches.get(number);
            List<String> changes = new ArrayList<>();
            for (int row = 0; row < watch.rows.size(); row++) {
                List<Value> now = watch.rows.get(row).getValues();
                List<Value> before = watch.seen.set(row, now);
                for (int col = 0; col < now.size(); col++) {
                    if (!Objects.equals(now.get(col), before.get(col))) {
                        changes.add("[" + row + "," + col + "," + cell(now.get(col)) + "]");
                    }
                }
            }
            if (!changes.isEmpty()) events.write("cells", Integer.toString(number), changes.toString());
        }
    }

    private static String cell(Value value) {
        return Events.quote(value instanceof StringReference text ? text.value() : String.valueOf(value));
    }
}
