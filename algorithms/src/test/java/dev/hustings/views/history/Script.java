package dev.hustings.views.history;

import static java.util.Objects.requireNonNull;

import dev.hustings.input.Text;
import dev.hustings.problem.Violation;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A history in shorthand: each process's events as words, where !m multicasts, ?m delivers, x crashes and . leaves. */
record Script(Map<String, Set<String>> views, Map<String, List<String>> events) {
    /** From "v1=pq v2=p", and the events of p, q, r and so on. */
    static Script of(String views, String... events) {
        var script = new Script(new TreeMap<>(), new TreeMap<>());
        for (String view : Text.items(views)) {
            String[] parts = view.split("=", -1);
            script.views.put(
                    parts[0], parts[1].chars().mapToObj(Character::toString).collect(Collectors.toSet()));
        }
        for (int i = 0; i < events.length; i++) {
            script.events.put(Character.toString('p' + i), Text.items(events[i]));
        }
        return script;
    }

    GroupHistory history() {
        var history = new GroupHistory(GroupHistory.MessageNames.NUMBERED);
        events.forEach((name, words) -> {
            var process = history.process(name);
            for (String word : words) {
                switch (word.charAt(0)) {
                    case '!' -> process.multicast();
                    case '?' -> deliver(history, process, "!" + word.substring(1));
                    case 'x' -> process.crash();
                    case '.' -> process.leave();
                    default -> process.install(word, () -> requireNonNull(views.get(word)));
                }
            }
        });
        return history;
    }

    List<String> violated() {
        return labels(Audit.ofFinished(history()));
    }

    static List<String> labels(Audit audit) {
        return audit.violations(Property.ALL).stream().map(Violation::property).toList();
    }

    private void deliver(GroupHistory history, GroupHistory.Timeline process, String multicast) {
        for (var sender : events.entrySet()) {
            int place = sender.getValue().stream()
                    .filter(word -> word.startsWith("!"))
                    .toList()
                    .indexOf(multicast);
            if (place >= 0) {
                process.deliver(history.process(sender.getKey()), place + 1);
                return;
            }
        }
        process.deliver(history.process("nobody" + multicast), 1);
    }
}
