package org.example.chat;

import java.util.List;
import org.example.money.Price;

/** A user's message that declares a type of another package. */
public record Order(List<Price> prices) {}
