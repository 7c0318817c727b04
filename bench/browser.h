// Chromium on the page of bench/web, driven by a Node process that answers a line with a line.
#pragma once

#include <sys/types.h>

#include <cstdio>
#include <memory>

#include "harness.h"

namespace weft::bench {

class Browser {
public:
    /// Throws Unavailable if the page is not built or there is no Chromium.
    Browser();
    Browser(const Browser&) = delete;
    Browser& operator=(const Browser&) = delete;
    ~Browser();

    /// Calls a function of bench/web/page.js. The words of `request` are its name and its arguments.
    std::string ask(const std::string& request);

private:
    pid_t driver_ = 0;
    std::FILE* channel_ = nullptr;
};

/// One of the page's ways to draw the scene that it has open.
Side browserSide(const std::shared_ptr<Browser>& browser, const std::string& way, std::string name,
                 Expectation expected);

}  // namespace weft::bench
