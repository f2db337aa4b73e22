// Calls a solution's function with the compact JSON arguments on standard input.
#undef int
#undef double
#undef endl
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <limits>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

namespace judge_driver {

struct Reader {
    const char* rest;

    [[noreturn]] void mismatch(const char* wanted) const {
        std::fprintf(stderr, "the arguments do not fit the function: it takes %s where the case has `%.40s`\n", wanted, rest);
        std::exit(1);
    }

    bool take(const char* text) {
        const bool found = std::strncmp(rest, text, std::strlen(text)) == 0;
        if (found) rest += std::strlen(text);
        return found;
    }

    void expect(const char* text, const char* wanted) {
        if (!take(text)) mismatch(wanted);
    }

    void read(bool& value) {
        value = take("true");
        if (!value) expect("false", "a boolean");
    }

    void read(std::string& text) {
        expect("\"", "a string");
        for (; *rest != '"'; ++rest) {
            if (*rest != '\\') {
                text += *rest;
            } else if (*++rest == 'u') {
                text += static_cast<char>(std::stoi(std::string(rest + 1, 4), nullptr, 16));
                rest += 4;
            } else {
                const char* escape = std::strchr("n\nt\tr\rb\bf\f", *rest);
                text += escape ? escape[1] : *rest;
            }
        }
        ++rest;
    }

    void read(char& letter) {
        const Reader start = *this;
        std::string text;
        read(text);
        if (text.size() != 1) start.mismatch("one character");
        letter = text[0];
    }

    template <class Number>
    std::enable_if_t<std::is_arithmetic_v<Number>> read(Number& value) {
        char* end = nullptr;
        if constexpr (std::is_floating_point_v<Number>) {
            value = static_cast<Number>(std::strtod(rest, &end));
        } else {
            value = static_cast<Number>(*rest == '-' ? std::strtoll(rest, &end, 10) : std::strtoull(rest, &end, 10));
            if (std::to_string(value) != std::string(rest, end - rest)) mismatch("an integer that fits its type");
        }
        if (end == rest || (*end != ',' && *end != ']')) mismatch("another kind of number");
        rest = end;
    }

    template <class Item>
    void read(std::vector<Item>& items) {
        expect("[", "an array");
        while (!take("]")) {
            Item item{};
            read(item);
            items.push_back(std::move(item));
            take(",");
        }
    }

    template <class First, class Second>
    void read(std::pair<First, Second>& both) {
        read_all(both.first, both.second);
    }

    template <class... Item>
    void read_all(Item&... item) {
        expect("[", "an array");
        ((read(item), take(",")), ...);
        expect("]", "no more values");
    }
};

struct Writer {
    std::string out;

    void write(bool value) { out += value ? "true" : "false"; }

    void write(char letter) { write(std::string(1, letter)); }

    void write(const char* text) { write(std::string(text)); }

    void write(const std::string& text) {
        out += '"';
        for (const unsigned char letter : text) {
            if (letter < ' ' || letter == '"' || letter == '\\') {
                char escape[8];
                std::snprintf(escape, sizeof escape, "\\u%04x", letter);
                out += escape;
            } else {
                out += static_cast<char>(letter);
            }
        }
        out += '"';
    }

    template <class Number>
    std::enable_if_t<std::is_arithmetic_v<Number>> write(Number value) {
        if constexpr (std::is_floating_point_v<Number>) {
            char digits[40];
            std::snprintf(digits, sizeof digits, "%.17g", static_cast<double>(value));
            out += digits;
        } else {
            out += std::to_string(value);
        }
    }

    template <class Item>
    void write(const std::vector<Item>& items) {
        out += '[';
        for (std::size_t index = 0; index < items.size(); ++index) {
            if (index > 0) out += ',';
            write(items[index]);
        }
        out += ']';
    }

    template <class First, class Second>
    void write(const std::pair<First, Second>& both) {
        out += '[';
        write(both.first);
        out += ',';
        write(both.second);
        out += ']';
    }
};

template <class... Parameter, class Function>
void call_with_input(Function function) {
    std::FILE* result = std::fopen("judge-result.json", "w");
    std::tuple<std::decay_t<Parameter>...> arguments;
    {
        std::string input;
        char block[1 << 16];
        while (const std::size_t length = std::fread(block, 1, sizeof block, stdin)) input.append(block, length);
        Reader reader{input.c_str()};
        std::apply([&](auto&... argument) { reader.read_all(argument...); }, arguments);
    }
    Writer writer;
    writer.write(std::apply([&](auto&... argument) { return function(std::forward<Parameter>(argument)...); }, arguments));
    std::fwrite(writer.out.data(), 1, writer.out.size(), result);
    std::fclose(result);
}

template <class Result, class... Parameter>
void call(Result (*function)(Parameter...)) {
    call_with_input<Parameter...>(function);
}

// The object lives on the heap, since members are often large arrays.
template <class Result, class Owner, class... Parameter>
void call(Result (Owner::*method)(Parameter...)) {
    call_with_input<Parameter...>([=](auto&&... argument) { return ((new Owner())->*method)(std::forward<Parameter>(argument)...); });
}

template <class Result, class Owner, class... Parameter>
void call(Result (Owner::*method)(Parameter...) const) {
    call_with_input<Parameter...>([=](auto&&... argument) { return ((new Owner())->*method)(std::forward<Parameter>(argument)...); });
}

}  // namespace judge_driver
