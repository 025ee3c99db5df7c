package backtrail.jdi;

import com.sun.jdi.*;
import com.sun.jdi.connect.*;
import com.sun.jdi.event.*;
import com.sun.jdi.request.*;
import java.io.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;

/** Runs a program under the debugger, and writes the events that tape.py describes. */
public final class Recorder {
    private static final int CALLS_SEARCHED = 20;

    /** A recorded call. Its height counts every frame on the thread's stack. */
    private static final class Call {
        int height;
        int line;
        String variables;
        long writesSeen;
    }

    private final VirtualMachine vm;
    private final Events events;
    private final Grids grids;
    private final String sourceName;
    // Each recorded method, with the offsets at which it returns no value.
    private final Map<String, List<String>> methods = new HashMap<>();
    private final Set<String> writingLines;
    private final Set<String> assigningLines;
    private final Set<Method> givingValues = new HashSet<>();
    private final Set<Location> lines = new HashSet<>();
    private final Set<Location> plainReturns = new HashSet<>();
    private final List<ReferenceType> classes = new ArrayList<>();
    private final Deque<Call> stack = new ArrayDeque<>();
    // These slow the program down, so they are on only during the recursion.
    private final List<EventRequest> whileInside = new ArrayList<>();
    private ThreadReference owner;
    private boolean gridsMayHaveChanged;
    private boolean thrown;
    private int calls;
    private long writes;

    private Recorder(VirtualMachine vm, Events events, List<String> job) {
        this.vm = vm;
        this.events = events;
        grids = new Grids(events);
        sourceName = job.get(1);
        for (String method : job.get(2).split(" ")) {
            List<String> parts = List.of(method.split("@"));
            methods.put(parts.get(0), parts.subList(1, parts.size()));
        }
        assigningLines = new HashSet<>(List.of(job.get(4).split(" ")));
        writingLines = new HashSet<>(List.of(job.get(3).split(" ")));
    }

    /** The job's lines: the event file, source name, methods, two lists of lines, the command. */
    public static void main(String[] args) throws Exception {
        List<String> job = Files.readAllLines(Path.of(args[0]), StandardCharsets.UTF_8);
        ListeningConnector listener = Bootstrap.virtualMachineManager().listeningConnectors().stream()
                .filter(each -> each.name().equals("com.sun.jdi.SocketListen")).findAny().orElseThrow();
        Map<String, Connector.Argument> settings = listener.defaultArguments();
        settings.get("localAddress").setValue("127.0.0.1");
        settings.get("timeout").setValue("30000");
        String address = listener.startListening(settings).replaceAll(".*:", "127.0.0.1:");

        List<String> command = new ArrayList<>(job.subList(5, job.size()));
        command.add(1, "-agentlib:jdwp=transport=dt_socket,suspend=y,address=" + address);
        command.addAll(List.of(args).subList(1, args.length));
        File output = new File(job.get(0) + ".out");
        Process program = new ProcessBuilder(command).inheritIO().redirectOutput(output).start();
        ProcessHandle.current().parent().ifPresent(parent -> parent.onExit().thenRun(program::destroyForcibly));
        VirtualMachine vm = listener.accept(settings);
        listener.stopListening(settings);

        Events events = new Events(job.get(0), output);
        try {
            new Recorder(vm, events, job).run();
        } catch (VMDisconnectedException ended) {
            // The program called System.exit.
        }
        int status = program.waitFor();
        events.output();
        System.exit(status);
    }

    private void run() throws Exception {
        EventRequestManager requests = vm.eventRequestManager();
        ClassPrepareRequest loading = requests.createClassPrepareRequest();
        for (String library : List.of("java.*", "jdk.*", "sun.*")) loading.addClassExclusionFilter(library);
        loading.enable();
        requests.createExceptionRequest(null, false, true).enable();
        whileInside.add(requests.createExceptionRequest(null, true, false));
        while (true) {
            EventSet happened = vm.eventQueue().remove();
            events.output();
            for (Event event : happened) {
                if (event instanceof VMDisconnectEvent) return;
                if (event instanceof ClassPrepareEvent loaded) watch(loaded.referenceType());
                else if (event instanceof ExceptionEvent exception) onException(exception);
                else if (event instanceof BreakpointEvent stop) onBreakpoint(stop);
                else if (event instanceof MethodExitEvent exit) onReturn(exit);
            }
            happened.resume();
        }
    }

    private void watch(ReferenceType type) throws AbsentInformationException {
        classes.add(type);
        EventRequestManager requests = vm.eventRequestManager();
        int before = givingValues.size();
        for (Method method : type.methods()) {
            List<String> returns = methods.get(type.name() + "#" + method.name() + "#" + method.signature());
            if (returns == null) continue;
            if (!method.signature().endsWith("V")) givingValues.add(method);
            lines.addAll(method.allLineLocations());
            Set<Location> stops = new HashSet<>(method.allLineLocations());
            for (String offset : returns) {
                Location at = method.locationOfCodeIndex(Long.parseLong(offset));
                plainReturns.add(at);
                stops.add(at);
            }
            for (Location at : stops) {
                BreakpointRequest stop = requests.createBreakpointRequest(at);
                stop.setSuspendPolicy(EventRequest.SUSPEND_EVENT_THREAD);
                stop.enable();
            }
        }
        // Only an exit event carries a value, but asking for them slows every method in the program.
        if (givingValues.size() == before) return;
        MethodExitRequest exits = requests.createMethodExitRequest();
        exits.addClassFilter(type);
        exits.setSuspendPolicy(EventRequest.SUSPEND_EVENT_THREAD);
        exits.setEnabled(!stack.isEmpty());
        whileInside.add(exits);
    }

    private void onBreakpoint(BreakpointEvent event) throws Exception {
        if (!stack.isEmpty() && !event.thread().equals(owner)) return;
        if (lines.contains(event.location())) onLine(event.thread(), event.location());
        if (plainReturns.contains(event.location())) leave(event.location(), "");
    }

    private void onLine(ThreadReference thread, Location at) throws Exception {
        boolean atEntry = at.codeIndex() == 0;
        // A loop can also lead back to a method's first instruction, so the height decides.
        int height = atEntry || thrown || stack.isEmpty() ? thread.frameCount() : stack.peek().height;
        if (thrown) unwindTo(atEntry ? height - 1 : height);
        boolean isNew = stack.isEmpty() || height > stack.peek().height;
        if (isNew) {
            if (stack.isEmpty()) whileInside.forEach(EventRequest::enable);
            if (calls++ < CALLS_SEARCHED) grids.lookIn(thread.frame(0), classes);
            owner = thread;
            stack.push(new Call());
        }
        Call call = stack.peek();
        if (isNew || call.writesSeen != writes || assigningLines.contains(Integer.toString(call.line))) {
            call.variables = Values.variables(thread.frame(0));
        }
        call.height = height;
        call.writesSeen = writes;
        if (isNew) step("call", at.lineNumber(), at.method().name(), call.variables);
        call.line = at.lineNumber();
        step("line", call.line, "", call.variables);
    }

    private void onReturn(MethodExitEvent event) throws Exception {
        if (givingValues.contains(event.method()) && event.thread().equals(owner)) {
            leave(event.location(), Values.brief(event.returnValue()));
        }
    }

    private void leave(Location at, String value) throws Exception {
        if (thrown) unwindTo(owner.frameCount());
        if (stack.isEmpty()) return;
        stack.pop();
        step("return", at.lineNumber(), value, "null");
        if (!stack.isEmpty()) return;
        whileInside.forEach(EventRequest::disable);
        grids.reportChanges();
    }

    /** The debugger says nothing of the frames that an exception has unwound. */
    private void unwindTo(int height) throws IOException {
        while (!stack.isEmpty() && stack.peek().height > height) step("raise", stack.pop().line, "", "null");
        thrown = false;
    }

    private void onException(ExceptionEvent event) throws Exception {
        thrown = gridsMayHaveChanged = true;
        if (event.catchLocation() != null) return;
        grids.reportChanges();
        String line = "null";
        for (StackFrame frame : event.thread().frames(0, Math.min(event.thread().frameCount(), 100))) {
            Location at = frame.location();
            if (classes.contains(at.declaringType()) && at.sourceName().equals(sourceName)) {
                line = Integer.toString(at.lineNumber());
                break;
            }
        }
        String name = event.exception().referenceType().name().replaceAll(".*[.$]", "");
        Value detail = Values.field(event.exception(), "detailMessage");
        String text = detail instanceof StringReference message ? name + ": " + message.value() : name;
        events.write("error", Events.quote(text), line);
        vm.exit(1);
    }

    private void step(String kind, int line, String label, String variables) throws IOException {
        if (gridsMayHaveChanged) grids.reportChanges();
        events.write(kind, Integer.toString(line), Events.quote(label), variables);
        gridsMayHaveChanged = stack.isEmpty() || writingLines.contains(Integer.toString(stack.peek().line));
        if (gridsMayHaveChanged) writes++;
    }
}
