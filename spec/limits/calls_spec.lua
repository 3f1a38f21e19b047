-- spec/c/misuse_test.c is only as complete as its list of calls.
local dir = require "pl.dir"
local files = require "spec.support.files"

describe("the test of misuse", function()
  it("calls every public function that takes a runtime", function()
    local tested = files.read "spec/c/calls.def" .. files.read "spec/c/misuse_test.c"
    local headers =
      dir.getfiles("core/include/jib", "*.h"):extend(dir.getfiles("lua/include", "*.h"))
    local count = 0
    for _, header in ipairs(headers) do
      for name in files.read(header):gmatch "(jib_[%w_]+)%([%a ]*jib_runtime %*runtime" do
        assert(tested:find(name .. "(", 1, true), name .. " needs a line in spec/c/calls.def")
        count = count + 1
      end
    end
    assert.between(70, math.huge, count)
  end)
end)
