file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(sentei_learners STATIC ${sources})
sentei_group_by_folder(sentei_learners)
target_link_libraries(sentei_learners PUBLIC sentei_miners PRIVATE nlohmann_json::nlohmann_json)
