package dev.hustings.problem;

import java.util.Map;

/** What a run amounts to, in the terms of its problem. */
public interface Result {
    /** Labelled lines for people, in order. */
    Map<String, String> summary();

    /** Keys for the JSON form of an outcome, in order. Values are numbers, strings, booleans, or lists or maps of them. */
    Map<String, Object> facts();
}
