cmake_minimum_required(VERSION 3.22)
project(own_criterion LANGUAGES CXX)

find_package(sentei REQUIRED)
add_executable(own_criterion own_criterion.cpp)
target_link_libraries(own_criterion PRIVATE sentei::miners)
